import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { ruleView } from '#agents';
import { timeIn, type MemberPrincipal } from '#api';
import { bindArguments, Ledgers, problemsWith, type Arguments } from '#calls';
import { Definitions } from '#connections';
import {
  authorOf,
  can,
  explain,
  FactWitness,
  grantedTool,
  known,
  managedAgent,
  NO_NEEDS,
  NOTHING_USED,
  review,
  rulesOn,
  shownFingerprint,
  waitMsOf,
  WAITS,
  type Decision,
  type Finding,
  type GrantedTool,
  type Person,
  type ReviewRequest,
  type Rule,
  type Usage,
  type Workspace,
} from '#policy';
import { Settings } from '#runtime';
import { People, personWith, Policies } from '#workspaces';
import { draftOf } from './draft.js';
import type { DryRunInput, DryRunView, TriedRuleView } from './dry-run.view.js';

const SUMS_UNREAD =
  'Earlier calls were left out of each sum, because reading sums needs the permission audit.payloads.';

/** Decides one made-up call and explains it. Nothing is recorded, reserved or sent. */
export class DryRun extends Query<DryRunView> {
  constructor(
    readonly by: MemberPrincipal,
    readonly agent: string,
    readonly input: DryRunInput,
    readonly given: Arguments,
  ) {
    super();
  }
}

@QueryHandler(DryRun)
export class DryRunHandler implements IQueryHandler<DryRun> {
  constructor(
    private readonly policies: Policies,
    private readonly definitions: Definitions,
    private readonly people: People,
    private readonly ledgers: Ledgers,
    private readonly settings: Settings,
  ) {}

  async execute({ by, agent, input, given }: DryRun): Promise<DryRunView> {
    const today = this.policies.cached(by.workspace);
    const author = authorOf(today, by.id);
    const managed = managedAgent(today, agent, author);
    const isDraft =
      input.draft ?? Boolean(input.addRules ?? input.removeRules ?? input.revokeTools);
    const workspace = isDraft ? draftOf(today, managed, input) : today;
    const now = input.at === undefined ? new Date() : timeIn(input.at, 'at');
    const { kind: _, ...values } = { ...input.person };
    const request = { agent, tool: input.tool, person: await this.personIn(by.workspace, input) };
    const granted = grantedTool(workspace, request);
    if (!granted) return viewOf(workspace, review(workspace, request), []);

    const fingerprint = shownFingerprint(granted.tool);
    const found = await this.definitions.get(by.workspace, [fingerprint]);
    const { inputSchema } = known(found.get(fingerprint)).definition;
    const filled = bindArguments(given, inputSchema, granted.options.bind, values);
    const readsSums = can(author, 'audit.payloads');
    const { decision, rules } = await this.ledgers.read(by.workspace, (used) => {
      const usage = readsSums ? used : withoutSums(used);
      const facts = { arguments: filled.json, values, now, usage };
      return tryRules(workspace, granted, { ...request, facts });
    });
    const view = viewOf(workspace, decision, rules);
    if (decision.review === 'hold' && decision.expirySeconds !== undefined)
      view.expirySeconds = waitMsOf(decision, this.settings.waitExpirySeconds * 1000) / 1000;
    if (!readsSums && rules.some(({ limit, found }) => limit?.sum && found === 'within'))
      view.reason += ` ${SUMS_UNREAD}`;
    const isFinal = view.review === 'refuse' && view.reasonCode !== 'rule_failed';
    const problems = !isFinal && problemsWith(filled.value, inputSchema);
    if (!problems) return view;
    const refusal = viewOf(
      workspace,
      { review: 'refuse', reason: 'invalid_arguments' },
      view.rules,
    );
    return { ...refusal, reason: `${refusal.reason} ${problems}.` };
  }

  /** A visitor who has been here before is known by the id that their limits count under. */
  private async personIn(workspace: string, { person }: DryRunInput): Promise<Person | undefined> {
    if (!person) return undefined;
    const id =
      person.kind === 'member'
        ? person.id
        : await this.people.find(workspace, 'visitor', person.id);
    return personWith({ id: id ?? 'made-up', kind: person.kind }, person);
  }
}

/** Trying amounts against a running sum would tell what it is, and so what others' calls were for. */
function withoutSums(usage: Usage): Usage {
  return {
    monthsCalls: () => usage.monthsCalls(),
    draw: (draw) => (draw.sum === undefined ? usage : NOTHING_USED).draw(draw),
  };
}

class Observer extends FactWitness {
  readonly tried = new Map<string, Finding | undefined>();

  override find(rule: Rule, granted: GrantedTool): Finding | undefined {
    const finding = super.find(rule, granted);
    this.tried.set(rule.id, finding);
    return finding;
  }
}

function tryRules(
  workspace: Workspace,
  granted: GrantedTool,
  request: ReviewRequest,
): { decision: Decision; rules: TriedRuleView[] } {
  const observer = new Observer(request);
  const decision = review(workspace, request, observer);
  const { tried, problems } = observer;
  const rules = rulesOn(workspace, granted).map((rule): TriedRuleView => ({
    ...ruleView(rule),
    found: tried.get(rule.id)?.found ?? (tried.has(rule.id) ? 'not_matched' : 'not_tried'),
    problem: problems?.get(rule.id),
    used: tried.get(rule.id)?.used,
  }));
  return { decision, rules };
}

function viewOf(workspace: Workspace, decision: Decision, rules: TriedRuleView[]): DryRunView {
  const held = decision.review === 'hold' ? decision : undefined;
  const { approvals, roles = [], consent, code } = held?.needs ?? NO_NEEDS;
  return {
    review: decision.review,
    reason: explain(workspace, decision),
    reasonCode: decision.reason,
    waitingFor: WAITS.filter((wait) => ({ review: approvals > 0, consent, code })[wait]),
    approvals,
    roles,
    rules,
  };
}
