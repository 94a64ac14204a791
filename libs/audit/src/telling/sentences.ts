import type { PlanEvent } from '#calls';
import type { Recorded } from '#event-log';
import type { Event, UsageEvent } from '#policy';
import type { PassIssued } from '#workspaces';
import type { AuditExported } from '../export/export-log.js';
import type { AuditSettingsChanged } from '../settings/audit-settings.js';
import { CALL_WORDING } from './call-wording.js';
import type { Names } from './names.js';
import { POLICY_WORDING } from './policy-wording.js';
import { clauses, counted, type Wording } from './wording.js';

type OtherEvent =
  | Event<'WorkspaceRegistered' | 'SessionStarted' | 'SessionEnded'>
  | Event<'CodeIssued' | 'CodeNotMailed', { call: string }>
  | Event<'ChannelAdded' | 'ChannelChanged' | 'ChannelRemoved', { name?: string }>
  | PlanEvent
  | UsageEvent
  | PassIssued
  | AuditExported
  | AuditSettingsChanged;

const OTHER_WORDING: Wording<OtherEvent> = {
  WorkspaceRegistered: () => 'opened the workspace',
  SessionStarted: () => 'signed in to the console',
  SessionEnded: () => 'signed out of the console',
  CodeIssued: ({ call }) => `had a code mailed for call ${call}`,
  CodeNotMailed: ({ call }) => `could not have the code for call ${call} mailed`,
  ChannelAdded: ({ name }) => `added the channel ${JSON.stringify(name)} for notices`,
  ChannelChanged: () => 'changed a channel for notices',
  ChannelRemoved: () => 'removed a channel for notices',
  PlanSubmitted: ({ steps }) => `submitted a plan of ${counted(steps.length, 'call')}`,
  PlanApproved: () => 'approved the plan',
  PlanConsented: () => 'consented to the plan',
  PlanDenied: () => 'denied the plan',
  PlanStepUsed: ({ step, call }) => `used step ${step + 1} of the plan for call ${call}`,
  UsageReserved: ({ calls }) => `counted ${counted(calls.length, 'call')} towards limits`,
  UsageReleased: ({ calls }) => `took ${counted(calls.length, 'call')} off the count of limits`,
  PassIssued: ({ agent, person }, n) =>
    `issued a pass with which ${n.agent(agent)} acts for ${n.someone(person.id)}`,
  AuditExported: ({ format, withArguments }) =>
    `exported the log as ${format}${withArguments ? ', with the arguments of calls' : ''}`,
  AuditSettingsChanged: ({ retentionSeconds, copiesCheckpoints }) =>
    clauses(
      retentionSeconds === null && 'ended the retention period',
      typeof retentionSeconds === 'number' &&
        `set the retention period to ${counted(retentionSeconds, 'second')}`,
      copiesCheckpoints && 'set an address for checkpoints',
      copiesCheckpoints === false && 'stopped copying checkpoints',
    ),
};

const WORDING = { ...POLICY_WORDING, ...CALL_WORDING, ...OTHER_WORDING } as Record<
  string,
  ((data: object, names: Names) => string) | undefined
>;

/** Who did what, in plain words. */
export function sentenceOf({ type, data, actor }: Recorded, names: Names): string {
  const who = names
    .actor(actor)
    .replace(/^(agent|person|the) /, (word) => word[0]!.toUpperCase() + word.slice(1));
  const what = WORDING[type]?.(data, names) ?? `recorded ${type}`;
  return `${who} ${what}${what.endsWith('.') ? '' : '.'}`;
}
