import { Command, CommandBus, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { MemberPrincipal } from '#api';
import {
  adoption,
  ConnectionPreparer,
  needsBrowser,
  RefreshConnection,
  type PreparedConnection,
  type PreparedSignIn,
} from '#connections';
import { Refusal } from '#policy';
import { inBackground } from '#runtime';
import { Policies } from '#workspaces';
import { Mistakes } from './format/mistakes.js';
import type { Server } from './format/servers.js';
import type { Stored } from './planning/connections.js';
import type { Draft } from './planning/draft.js';
import { copyOf, Planner, planStale, planView, type Proposal } from './planning/planner.js';
import { sharedConnections } from './survey.js';
import type { ConfigurationInput, ConfigurationPlanView } from './views.js';

const SERVERS_AT_ONCE = 8;
const MAX_ATTEMPTS = 3;

type Prepared = Stored & { accounts: PreparedConnection | PreparedSignIn };

export class ApplyConfiguration extends Command<ConfigurationPlanView> {
  constructor(
    readonly by: MemberPrincipal,
    readonly input: ConfigurationInput,
  ) {
    super();
  }
}

@CommandHandler(ApplyConfiguration)
export class ApplyConfigurationHandler implements ICommandHandler<ApplyConfiguration> {
  constructor(
    private readonly commands: CommandBus,
    private readonly policies: Policies,
    private readonly planner: Planner,
    private readonly preparer: ConnectionPreparer,
  ) {}

  /** With no digest nobody has seen a plan, so one that goes stale is simply made again. */
  async execute({ by, input }: ApplyConfiguration): Promise<ConfigurationPlanView> {
    for (let attempt = 1; ; attempt++)
      try {
        return await this.apply(by, input);
      } catch (error) {
        const isStale = error instanceof Refusal && error.code === 'plan_stale';
        if (!isStale || input.digest !== undefined || attempt === MAX_ATTEMPTS) throw error;
      }
  }

  private async apply(
    by: MemberPrincipal,
    input: ConfigurationInput,
  ): Promise<ConfigurationPlanView> {
    const proposal = await this.planner.read(by, input);
    const { workspace, servers } = proposal;
    const { version: planned } = workspace;
    // A file with a mistake is refused before anything is stored or dialled.
    if ([...servers.values()].some(({ needsAccount }) => needsAccount))
      await this.planner.draft({ ...proposal, workspace: await copyOf(workspace, proposal.pace) });
    let draft: Draft;
    const prepared = new Map<string, Prepared>();
    try {
      await this.prepareAll(proposal, prepared);
      draft = await this.planner.draft(proposal, prepared);
      await this.policies.change(by, ({ version }) => {
        if (version !== planned) throw planStale();
        return draft.events;
      });
    } catch (error) {
      // After any other error the events may be in the log, so the accounts are left to the sweep.
      if (error instanceof Refusal && error.kind !== 'unavailable')
        for (const { accounts } of prepared.values()) await this.preparer.discard(accounts);
      throw error;
    }
    await Promise.allSettled([...prepared.values()].map((one) => this.settle(by, one)));
    return planView(proposal, draft);
  }

  private async prepareAll(proposal: Proposal, prepared: Map<string, Prepared>): Promise<void> {
    const mistakes = new Mistakes();
    const waiting = [...proposal.servers].filter(([, { needsAccount }]) => needsAccount);
    for (const [slug, { unset }] of waiting)
      for (const { path, reference } of unset) {
        const message = `${reference} is not set, or is empty. A new connection or sign-in needs all its secrets.`;
        mistakes.add(['connections', slug, ...path], message, 'secret_missing');
      }
    mistakes.refuseIfAny();

    const queue = waiting.values();
    const work = async (): Promise<void> => {
      for (const [slug, server] of queue)
        try {
          prepared.set(slug, await this.prepare(proposal, server));
        } catch (error) {
          mistakes.take(['connections', slug], error);
        }
    };
    await Promise.all(Array.from({ length: SERVERS_AT_ONCE }, work));
    mistakes.refuseIfAny();
  }

  private async prepare({ by, workspace }: Proposal, server: Server): Promise<Prepared> {
    const { input, endpoint, auth } = server;
    const existing = sharedConnections(workspace).find(({ slug }) => slug === input.slug);
    if (!existing) {
      const accounts = await this.preparer.prepare(by, input);
      const { commands, common, first } = accounts;
      const failure = first.command ? undefined : first.findings.problem?.detail;
      return { accounts, commands, awaitsSignIn: needsBrowser(common.auth), failure };
    }
    const accounts = await this.preparer.prepareSignIn(by, existing, endpoint, auth);
    const signIn = { accountId: accounts.common.id, authType: auth.type };
    const change = { type: 'ChangeConnection', connection: existing.id, signIn } as const;
    return { accounts, commands: [change, ...adoption(accounts)], awaitsSignIn: false };
  }

  /** The file has been applied by now. If this fails, the next background check does the same. */
  private settle(by: MemberPrincipal, { accounts }: Prepared): Promise<unknown> {
    const settled =
      'first' in accounts
        ? this.preparer.settle(accounts)
        : this.commands.execute(new RefreshConnection(by, accounts.common.connection));
    inBackground('check a connection', settled);
    return settled;
  }
}
