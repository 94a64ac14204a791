import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ask } from '../../graphql/support.js';
import { runCountersign } from '../../support/countersign.js';
import { writeTool } from '../catalog.js';
import { sendMany } from '../load.js';
import { figure, print, printVerdict } from '../report.js';
import { rows } from '../rows.js';
import { withCountersign } from '../runners/countersign.js';
import { median, nowMs } from '../statistics.js';
import { growWorkspace } from './large-workspace.js';

const target = { pageMs: 50, startMs: 300 };
const CALL = 'id status tool reason requestedAt';
/** A slow operation is timed only until it has taken this long. */
const enoughMs = 1000;

export const title = 'Median ms of each operation and interface, on a small and a large workspace';

export async function measure(bench) {
  const { countersign, processes, vendor, turns, calls } = bench;
  const file = join(processes.folder, 'workspace.yaml');
  const small = await withCountersign(bench, async (fresh) => {
    await sendMany(rows.small, fresh, vendor, calls / 1000);
    return timeAll(fresh, file, turns);
  });
  await growWorkspace(bench);
  const large = await timeAll(countersign, file, turns);

  const cells = (values) => values.map((value) => value.padStart(9)).join('');
  const figures = ({ ms }) => cells(ms.map((value) => figure(value, 1)));
  print(''.padEnd(26) + cells(['REST', 'GraphQL', 'CLI']).repeat(2));
  for (const [at, row] of small.entries())
    print(row.name.padEnd(26) + figures(row) + figures(large[at]));

  const pages = [...small, ...large].filter(({ isPage }) => isPage);
  const pageMs = Math.max(...pages.flatMap(({ ms }) => ms.slice(0, 2)));
  const startMs = await medianMs(turns * 3, () => run(countersign.api, ['--version']));
  printVerdict(
    `The slowest page takes ${figure(pageMs, 1)} ms`,
    `${target.pageMs} ms`,
    pageMs < target.pageMs,
  );
  printVerdict(
    `The command starts in ${figure(startMs)} ms`,
    `${target.startMs} ms`,
    startMs < target.startMs,
  );
}

/** `rest`, `graphql` and `cli` take what `given` returns, which is not timed. */
async function operationsOn({ api, connection, prefix }, file) {
  const name = `timed-${crypto.randomUUID().slice(0, 8)}`;
  const { id, key } = await api.publishAgent(connection, { name, waitSeconds: 0 });
  let made = 0;
  const waitingCall = async () => {
    const args = { reference: `ref-${made++}`, text: 'Please review' };
    return (await api.as(key).post('/calls', { tool: prefix + writeTool, arguments: args })).id;
  };
  const call = await waitingCall();
  writeFileSync(file, (await run(api, ['config', 'export'])).stdout);
  const { configuration } = await api.get('/configuration');
  const grant = { connection: connection.id, tools: [writeTool] };

  const page = (path, field, selection, cli) => ({
    isPage: true,
    rest: () => notEmpty(api.get(path)),
    graphql: () =>
      notEmpty(ask(api, `{ page: ${field} { items { ${selection} } } }`).then(({ page }) => page)),
    cli: cli && (() => run(api, cli)),
  });
  const one = (rest, query, variables, cli) => ({
    rest,
    graphql: (given) => ask(api, query, variables(given)),
    cli: (given) => run(api, cli(given)),
  });
  return {
    'list agents': page('/agents', 'agents', 'id name mode version', ['agents']),
    'list connections': page(
      '/connections',
      'connections',
      'id slug status tools { available } agents { name }',
      ['connections'],
    ),
    'list tools': page(
      `/connections/${connection.id}/tools`,
      `connectionTools(id: "${connection.id}")`,
      'name state group description inputSchema',
      ['tools', 'list', 'v'],
    ),
    'list grants': page(`/agents/${id}/grants`, `grants(id: "${id}")`, 'agentName published', [
      'agents',
      'grants',
      name,
    ]),
    'list calls': page(
      '/calls',
      'calls',
      `${CALL} agentDetails { name } connectionDetails { name }`,
      ['calls'],
    ),
    'list waiting calls': page('/calls?status=waiting', 'calls(status: waiting)', CALL, [
      'calls',
      'list',
      '--status',
      'waiting',
    ]),
    "list one agent's calls": page(`/calls?agent=${id}`, `calls(agent: "${id}")`, CALL, [
      'calls',
      'list',
      '--agent',
      name,
    ]),
    'list events': page('/events', 'events', 'position type at actor data'),
    'read a call': one(
      () => api.get(`/calls/${call}`),
      `query ($call: ID!) { call(id: $call) { ${CALL} arguments } }`,
      () => ({ call }),
      () => ['calls', 'show', call],
    ),
    'approve a call': {
      given: waitingCall,
      ...one(
        (waiting) => api.post(`/calls/${waiting}/approve`),
        'mutation ($waiting: ID!) { approveCall(id: $waiting) { status } }',
        (waiting) => ({ waiting }),
        (waiting) => ['approve', waiting],
      ),
    },
    'grant a tool': one(
      () => api.post(`/agents/${id}/grants`, grant),
      'mutation ($id: ID!, $grant: GrantInput!) { grantTools(id: $id, input: $grant) { id } }',
      () => ({ id, grant }),
      () => ['grant', name, 'v', writeTool],
    ),
    publish: one(
      () => api.post(`/agents/${id}/publish`),
      'mutation ($id: ID!) { publishAgent(id: $id) { version } }',
      () => ({ id }),
      () => ['publish', name, '--yes'],
    ),
    'export the configuration': one(
      () => api.get('/configuration'),
      '{ configuration { configuration } }',
      () => ({}),
      () => ['config', 'export'],
    ),
    'plan it': one(
      () => api.post('/configuration/plan', { configuration }),
      'mutation ($input: ConfigurationInput!) { planConfiguration(input: $input) { digest } }',
      () => ({ input: { configuration } }),
      () => ['config', 'plan', file],
    ),
  };
}

async function timeAll(countersign, file, turns) {
  const timed = [];
  for (const [name, operation] of Object.entries(await operationsOn(countersign, file))) {
    const { isPage, given, rest, graphql, cli } = operation;
    const ms = [];
    for (const send of [rest, graphql]) {
      await send(await given?.());
      ms.push(await medianMs(turns * 5, send, given));
    }
    timed.push({ name, isPage, ms: [...ms, cli && (await medianMs(turns, cli, given))] });
  }
  return timed;
}

async function medianMs(times, work, given) {
  const elapsed = [];
  const end = nowMs() + enoughMs;
  while (elapsed.length < times && nowMs() < end) {
    const input = await given?.();
    const start = nowMs();
    await work(input);
    elapsed.push(nowMs() - start);
  }
  return median(elapsed);
}

async function notEmpty(page) {
  if ((await page).items.length === 0) throw new Error('A page has no items.');
}

async function run({ origin, token }, args) {
  const ran = await runCountersign(args, { URL: origin, TOKEN: token });
  if (ran.code === 0) return ran;
  throw new Error(`countersign ${args.join(' ')} exited ${ran.code}: ${ran.stdout}${ran.stderr}`);
}
