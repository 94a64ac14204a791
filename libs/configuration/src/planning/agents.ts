import { changesOf, heldBy, known, type Agent } from '#policy';
import { newId } from '#runtime';
import { rulesByAgent } from '../exporting/rules.js';
import { plain } from '../format/names.js';
import type { WantedAgent } from '../format/schema.js';
import { sharedAgents } from '../survey.js';
import type { Connections } from './connections.js';
import {
  compare,
  looser,
  naming,
  neutral,
  stricter,
  within,
  type Change,
  type Draft,
  type Subject,
} from './draft.js';
import { draftGrants } from './grants.js';
import { draftRules } from './rules.js';

/** Returns the file's agents as they then stand. */
export async function draftAgents(
  draft: Draft,
  agents: WantedAgent[],
  connections: Connections,
  labels: Map<string, string>,
): Promise<Map<Agent, Subject>> {
  const matches = match(draft, agents);
  const matched = new Set(matches);
  for (const agent of sharedAgents(draft.workspace)) {
    await draft.pace();
    const removal = stricter('remove it, end its keys and cancel its waiting calls');
    if (!matched.has(agent))
      draft.prune(`agent ${agent.name}`, { type: 'RemoveAgent', agent: agent.id }, removal);
  }

  const members = new Map([...labels].map(([id, label]) => [plain(label).toLowerCase(), id]));
  const rules = rulesByAgent(draft.workspace);
  const drafted = new Map<Agent, Subject>();
  for (const [index, wanted] of agents.entries()) {
    await draft.pace();
    const { name, mode, hold, waitSeconds, toolSearch } = wanted;
    const subject = { path: ['agents', index], name: `agent ${name}` };
    const idsOf = (field: string, names: string[]): string[] =>
      names.flatMap((label, at) => {
        const id = members.get(plain(label).toLowerCase());
        const message = `No member is ${JSON.stringify(label)}. Invite them first, or check the address.`;
        if (!id) draft.mistakes.add([...subject.path, field, at], message, 'member_unknown');
        return id ?? [];
      });
    const people = {
      owners: wanted.owners && idsOf('owners', wanted.owners),
      users: wanted.users === 'everyone' ? wanted.users : idsOf('users', wanted.users),
    };
    const existing = matches[index];
    const id = existing?.id ?? newId();
    if (existing) {
      draftSettings(draft, subject, existing, wanted);
      draftPeople(draft, subject, existing, people, labels);
    } else {
      const create = { agent: id, name, mode, hold, waitSeconds, toolSearch, ...people };
      const change = neutral(`create it in mode ${mode}`);
      if (!draft.try(subject, { type: 'CreateAgent', ...create }, change)) continue;
    }
    const agent = known(draft.workspace.agents.get(id));
    draftGrants(draft, subject, agent, wanted.grants, connections);
    draftRules(draft, subject, wanted.rules, rules.get(id) ?? [], id);
    drafted.set(agent, subject);
  }
  return drafted;
}

/** By name. Agents with one name are matched in the order in which they were made. */
function match(draft: Draft, wanted: WantedAgent[]): (Agent | undefined)[] {
  const left = new Map<string, Agent[]>();
  for (const agent of sharedAgents(draft.workspace))
    left.set(plain(agent.name), [...(left.get(plain(agent.name)) ?? []), agent]);
  const named = wanted.map(({ name }) => left.get(plain(name))?.shift());
  const matches = wanted.map(
    ({ formerly = '' }, at) => named[at] ?? left.get(plain(formerly))?.shift(),
  );
  for (const [index, agent] of matches.entries())
    if (agent && left.get(plain(agent.name))?.length)
      draft.mistakes.add(
        ['agents', index, 'name'],
        `More agents are called ${JSON.stringify(agent.name)} than the file lists, so it is unclear which this is. Rename one in the workspace.`,
      );
  return matches;
}

function draftSettings(draft: Draft, subject: Subject, agent: Agent, wanted: WantedAgent): void {
  const { name, mode, hold, waitSeconds, toolSearch } = wanted;
  const on = { type: 'ChangeAgent', agent: agent.id } as const;
  if (plain(name) !== plain(agent.name))
    draft.try(subject, { ...on, name }, neutral(`rename it from "${agent.name}"`));
  draft.try(subject, { ...on, waitSeconds }, neutral(`keep requests open for ${waitSeconds} s`));
  draft.try(
    subject,
    { ...on, toolSearch },
    neutral(`turn tool search ${toolSearch ? 'on' : 'off'}`),
  );
  const { added, dropped } = compare(agent.hold, heldBy(mode, hold ?? agent.hold));
  const changes = [
    ...naming(added, (list) => stricter(`hold ${list} (mode ${mode})`)),
    ...naming(dropped, (list) => looser(`stop holding ${list} (mode ${mode})`)),
  ];
  if (changes.length === 0) changes.push(neutral(`set mode ${mode}`));
  draft.try(within(subject, 'mode'), { ...on, mode, hold }, ...changes);
}

function draftPeople(
  draft: Draft,
  subject: Subject,
  agent: Agent,
  { owners, users }: Pick<Agent, 'users'> & { owners?: string[] },
  labels: Map<string, string>,
): void {
  const changesTo = (what: string, before: string[], after: string[]): Change[] => {
    const named = (ids: string[]): string[] => ids.flatMap((id) => labels.get(id) ?? []);
    const { added, dropped } = compare(named(before), named(after));
    return [
      ...naming(dropped, (list) => stricter(`drop from its ${what}: ${list}`)),
      ...naming(added, (list) => looser(`add to its ${what}: ${list}`, 'now')),
    ];
  };
  const changes = owners ? changesTo('owners', agent.owners, owners) : [];
  if (users === 'everyone') {
    if (agent.users !== users) changes.push(looser('let it act for everyone', 'now'));
  } else if (agent.users === 'everyone') {
    const names = users.map((id) => labels.get(id)).join(', ');
    changes.push(stricter(`let it act only for ${names || 'its owners'}`));
  } else changes.push(...changesTo('users', agent.users, users));
  if (changes.length > 0)
    draft.try(subject, { type: 'ChangeAgent', agent: agent.id, owners, users }, ...changes);
}

/** A publish takes in the whole draft, so the plan tells all that it would loosen. */
export async function draftPublishes(draft: Draft, agents: Map<Agent, Subject>): Promise<void> {
  for (const [agent, subject] of agents) {
    await draft.pace();
    const { tools, released, digest } = changesOf(draft.workspace, agent);
    const { version } = agent.published;
    if (version > 0 && tools.length + released.length === 0) continue;
    const words = [
      ...tools.map(({ agentName, from, to }) =>
        from === to ? `${agentName} under looser terms` : `${agentName} from ${from} to ${to}`,
      ),
      ...released.map((group) => `${group} no longer held`),
    ];
    const change = [`publish version ${version + 1}`, words.join(', ')].filter(Boolean).join(': ');
    draft.try(subject, { type: 'PublishAgent', agent: agent.id, digest }, looser(change, 'now'));
  }
}
