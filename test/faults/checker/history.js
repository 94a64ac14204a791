// Reads the log as docs/events.md describes it. The checker imports nothing from the product.

const STATUS_AFTER = {
  CallRequested: ({ decision }) =>
    ({ run: 'approved', hold: 'waiting', refuse: 'refused' })[decision.review],
  CallApproved: () => 'approved',
  CallHeldAgain: () => 'waiting',
  CallDenied: () => 'denied',
  CallCancelled: () => 'cancelled',
  CallExpired: () => 'expired',
  CallStarted: () => 'running',
  CallFinished: ({ status }) => status,
  CallResolved: ({ status }) => status,
};

/**
 * The calls by id, each with its events and every status that it has had. A start also gets the
 * version at which the policy stood when it was committed, and what that policy said of the call.
 */
export function readHistory(events) {
  const calls = new Map();
  const policy = new Policy();
  for (const event of events) {
    if (event.stream.startsWith('policy-')) policy.take(event);
    if (!event.stream.startsWith('call-')) continue;
    const id = event.stream.slice('call-'.length);
    if (!calls.has(id))
      calls.set(id, { id, ...subjectOf(event), events: [], statuses: [], starts: [] });
    const call = calls.get(id);
    if (event.type === 'CallStarted')
      call.starts.push({
        at: event.at,
        statusBefore: call.status,
        isApproved: call.events.some(({ type }) => type === 'CallApproved'),
        decidedUnder: event.data.policyVersion,
        policyVersion: policy.version,
        review: policy.review(call),
      });
    call.events.push(event);
    const status = STATUS_AFTER[event.type]?.(event.data);
    if (status) call.statuses.push((call.status = status));
  }
  return { calls, changes: policy.changes };
}

function subjectOf({ data }) {
  return { agent: data.agent, tool: data.tool?.replace('v__', '') };
}

/** As much of the review rule as the run uses: what restricts bites at once, until a publish. */
class Policy {
  version = 0;
  /** `{ agent, kind, at }` for each restriction. */
  changes = [];
  #drafts = new Map();
  #inForce = new Map();

  take({ version, type, at, data }) {
    this.version = version;
    const { agent } = data;
    const draft = this.#drafts.get(agent);
    const restrict = (kind, name, tool) => {
      const restriction = { kind, tool };
      draft.set(name, restriction);
      this.#inForce.get(agent).push(restriction);
      this.changes.push({ agent, kind, at });
    };
    if (type === 'AgentCreated') {
      this.#drafts.set(agent, new Map());
      this.#inForce.set(agent, []);
    } else if (type === 'AgentPublished') this.#inForce.set(agent, [...draft.values()]);
    else if (type === 'ToolsRevoked')
      for (const tool of data.tools) restrict('revocation', tool, tool);
    else if (type === 'ToolsGranted') for (const tool of data.tools) draft.delete(tool);
    else if (type === 'RuleAdded') restrict('deny rule', data.rule, subjectOf({ data }).tool);
    else if (type === 'RuleRemoved')
      for (const each of this.#drafts.values()) each.delete(data.rule);
    else if (type === 'AgentChanged' && data.mode === 'supervised')
      restrict('mode', 'mode', 'note');
    else if (type === 'AgentChanged' && data.mode === 'guarded') draft.delete('mode');
  }

  review({ agent, tool }) {
    const bearing = this.#inForce.get(agent)?.filter((each) => each.tool === tool);
    if (!bearing || bearing.some(({ kind }) => kind !== 'mode')) return 'refuse';
    return tool === 'send' || bearing.length > 0 ? 'hold' : 'run';
  }
}
