import { Injectable } from '@nestjs/common';
import type { Caller } from '#api';
import { Definitions } from '#connections';
import {
  accountFor,
  grantedTool,
  isConfirmedLookup,
  isMetered,
  known,
  missingSignIn,
  NOTHING_USED,
  readsPerson,
  REASONS,
  Refusal,
  review,
  ruleNames,
  shownFingerprint,
  type Decision,
  type Facts,
  type GrantedTool,
  type GrantOptions,
  type JsonObject,
  type Reason,
  type Workspace,
} from '#policy';
import { Settings } from '#runtime';
import { Vault, type DataKey } from '#vault';
import { Policies, stands, unauthenticated } from '#workspaces';
import { bindArguments, type Arguments } from './arguments.js';
import { problemsWith } from './schema-check.js';

/** A call decided under one policy version, and ready to be recorded. */
export interface Assessment {
  policyVersion: number;
  granted: GrantedTool;
  /** Copied at the moment of deciding, because the policy is folded in place. */
  fingerprint: string;
  accountId?: string;
  repeatable: boolean;
  inputSchema: JsonObject;
  /** The confirmed schema, which agents see while a change waits to be confirmed. */
  shownSchema: JsonObject;
  key: DataKey;
  bound?: GrantOptions['bind'];
  arguments: Arguments;
  facts: Facts;
  /** A limit or the plan applies, so the decision stands only once `Limits` has made it again. */
  isMetered: boolean;
  /** A rule reads the pass's values, so they are kept with the call. */
  keepsValues: boolean;
  decision: Decision;
  /** What a refused model should do. */
  advice?: string;
}

/** Binds and checks a call's arguments, and puts it to the review rule. */
@Injectable()
export class Assessor {
  constructor(
    private readonly settings: Settings,
    private readonly policies: Policies,
    private readonly definitions: Definitions,
    private readonly vault: Vault,
  ) {}

  /** Decides from memory alone. Nothing means that memory is not enough, and `assess` is needed. */
  assessNow(caller: Caller, tool: string, given: Arguments): Assessment | undefined {
    const { workspace: id, agent, person } = caller;
    const workspace = this.policies.cached(id);
    const request = { agent, tool, person };
    const granted = stands(caller, workspace) ? grantedTool(workspace, request) : undefined;
    if (!granted) return undefined;
    const { fingerprint } = granted.tool;
    const listed = this.definitions.cached(id, fingerprint);
    const confirmed = shownFingerprint(granted.tool);
    const shown = confirmed === fingerprint ? listed : this.definitions.cached(id, confirmed);
    const key = this.vault.cachedKey({ workspace: id, person: person?.id });
    if (!listed || !shown || !key) return undefined;

    const { bind } = granted.options;
    const bound = Object.keys(bind).length > 0 ? bind : undefined;
    const { inputSchema } = shown.definition;
    const filled = bound ? bindArguments(given, inputSchema, bound, caller.values) : given;
    const { values } = caller;
    const facts = { arguments: filled.json, values, now: new Date(), usage: NOTHING_USED };
    const decision = review(workspace, { agent, tool, person, facts });
    const assessment: Assessment = {
      policyVersion: workspace.version,
      granted,
      fingerprint,
      accountId: accountFor(granted.connection, person?.id),
      repeatable: isConfirmedLookup(granted.tool),
      inputSchema: listed.definition.inputSchema,
      shownSchema: inputSchema,
      key,
      bound,
      arguments: filled,
      facts,
      isMetered: isMetered(workspace, granted),
      keepsValues: person !== undefined && readsPerson(workspace, granted),
      decision,
    };
    // What a rule could not read may be just what the schema can tell the model to correct.
    const isFinal = decision.review === 'refuse' && decision.reason !== 'rule_failed';
    const problems = !isFinal && problemsWith(filled.value, inputSchema);
    if (!problems) return this.advised(workspace, assessment, caller);
    return refused(assessment, 'invalid_arguments', `Correct this and call again: ${problems}.`);
  }

  /** Decides under the current policy, reading whatever that takes. */
  async assess(caller: Caller, tool: string, given: Arguments): Promise<Assessment> {
    const { workspace: id, agent, person } = caller;
    for (;;) {
      const workspace = await this.policies.current(id);
      if (!stands(caller, workspace)) throw unauthenticated();
      const granted = grantedTool(workspace, { agent, tool, person });
      if (!granted) throw toolUnknown(tool);
      const fingerprints = [granted.tool.fingerprint, shownFingerprint(granted.tool)];
      const [found, key] = await Promise.all([
        this.definitions.get(id, fingerprints),
        person
          ? this.vault.existingKey({ workspace: id, person: person.id })
          : this.vault.keyFor({ workspace: id }),
      ]);
      if (!key) throw unauthenticated();
      for (const fingerprint of fingerprints) known(found.get(fingerprint));
      const assessment = this.assessNow(caller, tool, given);
      if (assessment) return assessment;
    }
  }

  advised(workspace: Workspace, assessment: Assessment, caller: Caller): Assessment {
    if (assessment.decision.review !== 'refuse') return assessment;
    return { ...assessment, advice: this.adviceFor(workspace, assessment, caller) };
  }

  private adviceFor(
    workspace: Workspace,
    { decision, granted }: Assessment,
    { person }: Caller,
  ): string | undefined {
    if (decision.reason === 'plan_limit') return `The plan is "${workspace.plan.name}".`;
    const needed =
      decision.reason === 'sign_in_required' && missingSignIn(workspace, granted, person);
    if (!needed) return ruleNames(workspace, decision.rules);
    return `Ask them to sign in to ${needed.name} at ${this.settings.baseUrl}/connections/${needed.id}, then call again.`;
  }
}

export function refused(assessment: Assessment, reason: Reason, advice?: string): Assessment {
  return { ...assessment, decision: { review: 'refuse', reason }, isMetered: false, advice };
}

export function refusalText({ decision, advice }: Assessment): string {
  return `This call was refused and did not run. ${REASONS[decision.reason]} ${advice ?? ''}`.trim();
}

/** The same for a tool that does not exist and one that the agent may not see. */
export function toolUnknown(tool: string): Refusal {
  const name = JSON.stringify(tool.slice(0, 100));
  return new Refusal(
    'unknown',
    'tool_unknown',
    `Unknown tool: ${name}. List the tools and use one of those.`,
  );
}
