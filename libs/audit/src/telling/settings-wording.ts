import type { Names } from './names.js';
import { clauses, counted, listed, quoted } from './wording.js';

/** A clause for each setting of a connection or an agent. */
const SETTINGS: Record<string, (value: never, names: Names) => string> = {
  name: (name: string) => `it is named ${quoted([name])}`,
  availability: (to: string) =>
    `it is open to ${to === 'workspace' ? 'the workspace' : 'its owner alone'}`,
  grantableBy: (who: string) => `${who === 'admins' ? 'only admins' : 'members'} may grant it`,
  guardrail: (guardrail: string) =>
    `members are ${guardrail === 'ask' ? '' : 'not '}asked before a call is made for them`,
  openToAssistants: (isOpen: boolean) =>
    `it is ${isOpen ? 'open' : 'closed'} to personal assistants`,
  waitSeconds: (seconds: number) => `requests stay open for ${counted(seconds, 'second')}`,
  toolSearch: (isOn: boolean) => `tool search is ${isOn ? 'on' : 'off'}`,
  owners: (ids: string[], names) => `it is owned by ${peopleOf(ids, names)}`,
  users: (ids: string[] | 'everyone', names) =>
    `it may act for ${ids === 'everyone' ? 'every member' : peopleOf(ids, names)}`,
};

export function settingsOf(settings: object, names: Names): string {
  return clauses(
    ...Object.entries(settings).map(
      ([key, value]) =>
        value !== undefined &&
        (SETTINGS[key]?.(value as never, names) ?? `${key} is ${JSON.stringify(value)}`),
    ),
  );
}

function peopleOf(ids: string[], names: Names): string {
  return listed(ids.map((id) => names.someone(id))) || 'nobody';
}
