import { hash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { Injectable } from '@nestjs/common';
import { checkBinding } from '#agents';
import type { MemberPrincipal } from '#api';
import { Definitions } from '#connections';
import { canonicalJson, known, Refusal, type Workspace } from '#policy';
import { rulesByAgent } from '../exporting/rules.js';
import { Mistakes } from '../format/mistakes.js';
import { readConfiguration } from '../format/read.js';
import type { Configuration } from '../format/schema.js';
import { serverFor, type Server } from '../format/servers.js';
import { newPace, type Pace } from '../pace.js';
import { sharedConnections, Surveyor, type Survey } from '../survey.js';
import type { ConfigurationInput, ConfigurationPlanView } from '../views.js';
import { draftAgents, draftPublishes } from './agents.js';
import { draftConnections, type Stored } from './connections.js';
import { Draft } from './draft.js';
import { draftRoles, pruneRoles } from './roles.js';
import { draftRules } from './rules.js';

/** A file that has been read, beside the workspace that it is for. */
export interface Proposal extends Survey {
  by: MemberPrincipal;
  input: ConfigurationInput;
  configuration: Configuration;
  servers: Map<string, Server>;
  digest: string;
  pace: Pace;
}

/** Turns the difference between a file and a workspace into the policy's own events. */
@Injectable()
export class Planner {
  constructor(
    private readonly surveyor: Surveyor,
    private readonly definitions: Definitions,
  ) {}

  async read(by: MemberPrincipal, input: ConfigurationInput): Promise<Proposal> {
    const { copying, accounts, labels, pace } = await this.surveyor.survey(by, (now) => {
      const own = newPace();
      return { ...now, pace: own, copying: copyOf(now.workspace, own) };
    });
    const workspace = await copying;
    const { prune = false, publish = false, secrets = {} } = input;
    const configuration = await readConfiguration(input.configuration, pace);
    const planned = [workspace.id, workspace.version, input.configuration, prune, publish];
    const digest = hash('sha256', canonicalJson(planned));
    if (input.digest !== undefined && input.digest !== digest) throw planStale();

    const mistakes = new Mistakes();
    const servers = new Map<string, Server>();
    const bySlug = new Map(sharedConnections(workspace).map((one) => [one.slug, one]));
    for (const [slug, wanted] of configuration.connections) {
      await pace();
      const connection = bySlug.get(slug);
      const existing = connection && {
        connection,
        account: known(accounts.get(connection.accountId)),
      };
      try {
        servers.set(slug, await serverFor(slug, wanted, secrets, existing));
      } catch (error) {
        mistakes.take(['connections', slug], error);
      }
    }
    mistakes.refuseIfAny();
    return { workspace, accounts, labels, by, input, configuration, servers, digest, pace };
  }

  /** It works on the proposal's own copy of the workspace, which serves only once. */
  async draft(proposal: Proposal, stored?: Map<string, Stored>): Promise<Draft> {
    const { by, input, configuration, servers, labels, pace } = proposal;
    const draft = new Draft(proposal.workspace, by.id, input.prune ?? false, pace);
    const { workspace, mistakes } = draft;
    const existing = new Set(workspace.connections.keys());
    draftRoles(draft, configuration);
    const connections = await draftConnections(draft, configuration, servers, stored);
    const agents = await draftAgents(draft, configuration.agents, connections, labels);
    const forAll = rulesByAgent(workspace).get(undefined) ?? [];
    draftRules(draft, { path: [], name: 'the workspace' }, configuration.rules, forAll);
    if (input.publish) await draftPublishes(draft, agents);
    pruneRoles(draft, configuration);

    for (const { path, grant } of draft.bindings) {
      const connection = known(workspace.connections.get(grant.connection));
      const isListed = stored ?? existing.has(connection.id);
      if (isListed && connection.tools.size > 0)
        await checkBinding(this.definitions, workspace.id, connection, grant).catch(
          (error: unknown) => mistakes.take(path, error),
        );
    }
    mistakes.refuseIfAny();
    return draft;
  }
}

/** The workspace is read at once, so a later change to it cannot reach the copy. */
export async function copyOf(workspace: Workspace, pace: Pace): Promise<Workspace> {
  const bytes = serialize(workspace);
  await pace();
  const copy = deserialize(bytes) as Workspace;
  await pace();
  return copy;
}

export function planView({ servers, digest }: Proposal, draft: Draft): ConfigurationPlanView {
  const unset = (needsAccount: boolean): string =>
    [...servers.values()]
      .filter((server) => server.needsAccount === needsAccount)
      .flatMap((server) => server.unset.map(({ reference }) => reference))
      .join(', ');
  const notes = [
    ...draft.notes,
    unset(true) && `To apply this, set ${unset(true)}.`,
    unset(false) && `Not set, so the stored secrets stay: ${unset(false)}.`,
  ];
  return { changes: draft.changes, notes: notes.filter(Boolean), digest };
}

export function planStale(): Refusal {
  const message = 'The workspace, the file or the options have changed since the plan. Plan again.';
  return new Refusal('conflict', 'plan_stale', message);
}
