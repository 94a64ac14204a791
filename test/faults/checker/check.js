import { readHistory } from './history.js';
import { groupBy, PROMISES } from './promises.js';

/** Compares the vendor's record, the clients' records and the exported log. */
export function check(evidence) {
  const runs = evidence.arrivals.filter(({ ran }) => ran);
  const facts = {
    ...evidence,
    ...readHistory(evidence.events),
    runsByRef: groupBy(runs, 'ref'),
    runsById: groupBy(runs, 'id'),
  };
  const breaches = Object.fromEntries(
    Object.entries(PROMISES).map(([promise, find]) => [promise, [...find(facts)]]),
  );
  const passed = Object.values(breaches).every((found) => found.length === 0);
  return { passed, breaches, figures: figuresOf(facts) };
}

function figuresOf({ calls, requests, restrictions, faults, runsById }) {
  const all = [...calls.values()];
  const tally = (items, field) =>
    Object.fromEntries([...groupBy(items, field)].map(([name, { length }]) => [name, length]));
  const unknown = all.filter(
    ({ events }) =>
      events.findLast(({ type }) => type === 'CallFinished')?.data.status === 'outcome_unknown',
  );
  const started = all.filter(({ starts }) => starts.length > 0);
  const throughWorker = started.filter(({ starts }) => starts[0].isApproved).length;
  const lookups = started.filter(({ tool }) => tool === 'look').length;
  return {
    calls: all.length,
    acknowledged: requests.filter(({ id }) => id).length,
    started: { lookups, writes: started.length - lookups - throughWorker, approved: throughWorker },
    statuses: tally(all, 'status'),
    restrictions: restrictions.length,
    faults: tally(faults, 'name'),
    unknown: unknown.length,
    unknownThatRan: unknown.filter(({ id }) => runsById.has(id)).length,
    unknownByReason: tally(
      unknown.map(({ events }) => events.findLast(({ type }) => type === 'CallFinished').data),
      'reason',
    ),
    lookupsRepeated: [...runsById.values()].filter(([{ tool }, again]) => tool === 'look' && again)
      .length,
  };
}
