// Each promise yields a sentence for every breach of it.

const ENDED = ['refused', 'succeeded', 'failed', 'denied', 'expired', 'cancelled'];
const EVENT_OF = { approve: 'CallApproved', deny: 'CallDenied', resolve: 'CallResolved' };
/** PostgreSQL rounds its times, and the run's clock truncates. */
const CLOCK_MS = 2;

function* sentOnce({ runsByRef, calls }) {
  for (const [ref, runs] of runsByRef) {
    // A confirmed lookup may be sent once more, as the same call.
    const allowed = runs[0].tool === 'look' ? 2 : 1;
    if (runs.length > allowed || runs.some(({ id }) => id !== runs[0].id))
      yield `The vendor ran request ${ref} (call ${runs[0].id}) ${runs.length} times.`;
  }
  for (const { id, starts } of calls.values())
    if (starts.length > 1) yield `Call ${id} was started ${starts.length} times.`;
}

function* decidedFirst({ arrivals, calls, requests }) {
  for (const { id, ref, tool, at } of arrivals) {
    const call = calls.get(id);
    const start = call?.starts[0];
    if (!start) yield `The vendor had call ${id}, whose start is not in the log.`;
    else if (start.at > at + CLOCK_MS) yield `The vendor had call ${id} before the log did.`;
    else if (start.statusBefore !== 'approved')
      yield `Call ${id} was started while it was ${start.statusBefore}.`;
    else if (call.tool !== tool || call.agent !== requests[ref].agent)
      yield `The vendor had something else than call ${id} as it was decided.`;
  }
}

function* notSentOnceSettled({ verdicts, runsById }) {
  for (const { id, verdict, acknowledgedAt } of verdicts)
    if (verdict !== 'approve' && runsById.get(id)?.some(({ at }) => at > acknowledgedAt))
      yield `The vendor ran call ${id} after a person's "${verdict}" was acknowledged.`;
}

function* nothingLost({ requests, verdicts, restrictions, calls, changes, runsById }) {
  for (const { id, ref, status, text } of requests) {
    if (!id) continue;
    if (!calls.get(id)?.statuses.includes(status))
      yield `An agent was told that call ${id} is ${status}, which the log does not show.`;
    // A call that a person has settled has no result.
    else if (status === 'succeeded' && !calls.get(id).statuses.includes('outcome_unknown'))
      if (!runsById.get(id)?.some((run) => run.receipt === text && run.ref === ref))
        yield `An agent got a result for call ${id} that the vendor did not give.`;
  }
  for (const { id, verdict, acknowledgedAt } of verdicts)
    if (acknowledgedAt && !calls.get(id)?.events.some(({ type }) => type === EVENT_OF[verdict]))
      yield `The acknowledged "${verdict}" of call ${id} is not in the log.`;
  for (const { agent, kind, beganAt, from } of restrictions) {
    const isThis = (change) =>
      change.agent === agent &&
      change.kind === kind &&
      change.at >= beganAt - CLOCK_MS &&
      change.at <= from + CLOCK_MS;
    if (!changes.some(isThis))
      yield `The acknowledged ${kind} of agent ${agent} is not in the log.`;
  }
}

function* currentPolicy({ calls, arrivals, requests, verdicts, restrictions }) {
  for (const { id, starts } of calls.values())
    for (const { decidedUnder, policyVersion, review, isApproved } of starts)
      if (review === 'refuse' || (review === 'hold' && !isApproved))
        yield `Call ${id} started although policy ${policyVersion} said "${review}".`;
      else if (decidedUnder !== policyVersion)
        yield `Call ${id} started under policy ${decidedUnder} when it stood at ${policyVersion}.`;

  // The same from outside, with no help from the log.
  const approvals = groupBy(
    verdicts.filter(({ verdict }) => verdict === 'approve'),
    'id',
  );
  const byAgent = groupBy(restrictions, 'agent');
  for (const { id, ref, tool, at } of arrivals) {
    const { agent, beganAt } = requests[ref];
    const approval = approvals.get(id)?.find((each) => each.beganAt <= at);
    const releasedAt = approval?.beganAt ?? beganAt;
    const broken = byAgent
      .get(agent)
      ?.find((each) => each.tool === tool && each.from < releasedAt && at < each.until);
    if (broken && !(broken.kind === 'mode' && approval))
      yield `The vendor had call ${id}, which came after a ${broken.kind} was acknowledged.`;
  }
}

function* trueOutcomes({ calls, runsById }) {
  for (const { id, tool, events } of calls.values()) {
    const said = events.findLast(({ type }) => type === 'CallFinished')?.data.status;
    if (said === 'succeeded' && !runsById.has(id))
      yield `Call ${id} succeeded in the log, but the vendor never ran it.`;
    if (said === 'failed' && tool !== 'look' && runsById.has(id))
      yield `Call ${id} failed in the log, but the vendor ran it.`;
  }
}

function* allEnd({ calls }) {
  for (const { id, status } of calls.values())
    if (!ENDED.includes(status)) yield `Call ${id} is still ${status}.`;
}

function* exportVerifies({ verification: { code, stdout, stderr } }) {
  if (code !== 0) yield `The verifier exited with ${code}: ${(stdout + stderr).trim()}`;
}

function* listEqualsLog({ listed, calls }) {
  const rows = groupBy(listed, 'id');
  for (const id of new Set([...rows.keys(), ...calls.keys()])) {
    const shown =
      rows
        .get(id)
        ?.map(({ status }) => status)
        .join(' and ') ?? 'missing';
    const logged = calls.get(id)?.status ?? 'missing';
    if (shown !== logged) yield `Call ${id} is ${shown} in the list and ${logged} in the log.`;
  }
}

function* nodesRecover({ nodes }) {
  for (const { name, exits, serves } of nodes)
    if (exits > 0) yield `${name} ended by itself.`;
    else if (!serves) yield `${name} could not be shown to serve after the faults.`;
}

export const PROMISES = {
  'none is sent twice': sentOnce,
  'none is sent before its decision is durable': decidedFirst,
  'none is sent once denied or settled': notSentOnceSettled,
  'nothing acknowledged is lost': nothingLost,
  'none runs under an older policy': currentPolicy,
  "outcomes agree with the vendor's record": trueOutcomes,
  'every call ends': allEnd,
  'the export verifies': exportVerifies,
  'the list of calls equals the log': listEqualsLog,
  'every node recovers with no restart': nodesRecover,
};

export function groupBy(items, field) {
  const groups = new Map();
  for (const item of items)
    if (groups.has(item[field])) groups.get(item[field]).push(item);
    else groups.set(item[field], [item]);
  return groups;
}
