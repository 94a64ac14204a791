import { eventually } from '../../support/eventually.js';
import { startMailServer } from '../../support/mail-server.js';
import { Office, until } from '../fixture.js';

const TILL = { command: 'node', args: ['test/audit/stored/vendor.js'] };
const DECADES_SECONDS = 1_000_000_000;

/** With these, what was stored means the same however much later it is opened. */
export const SETTINGS = {
  STDIO_COMMANDS: [TILL.command, ...TILL.args].join(' '),
  WAIT_EXPIRY_SECONDS: DECADES_SECONDS,
  LISTING_LAPSE_SECONDS: DECADES_SECONDS,
};

/**
 * Drives a new instance through every type of event. Each secret, argument, result, note and
 * personal detail has "hush" in it. `more` are further parts, run while the shop still works.
 */
export async function liveHistory(more = []) {
  const mail = await startMailServer();
  const office = await Office.open({ ...SETTINGS, SMTP_URL: mail.url, LOG_LEVEL: 'debug' });
  try {
    const { owner, vendor } = office;
    const auth = { type: 'bearer', token: 'hush-vendor-token' };
    const shop = await office.shop({ connection: { url: `${vendor.url}?key=hush-key`, auth } });
    const approver = await owner.invite('approver', 'hush@example.com');
    const scene = { office, owner, vendor, mail, approver, ...shop };
    for (const part of [people, reviews, plans, codes, rules, ...more, policy, channels, audit])
      await part(scene);
    await owner.delete(`/agents/${shop.agent.id}`);
    await owner.delete(`/connections/${shop.connection.id}`);
    return {
      office,
      credentials: [shop.agent.key, approver.token, owner.token],
      ...(await till(scene)),
    };
  } catch (error) {
    await office.close();
    throw error;
  } finally {
    await mail.close();
  }
}

async function people({ office, owner, approver }) {
  const operator = owner.as(office.node.settings.OPERATOR_TOKEN);
  const [{ id }] = await operator.list('/workspaces');
  await operator.put(`/workspaces/${id}/plan`, { name: 'Team', agents: 10 });
  await approver.patch('/me', { name: 'Ada Hush' });
  await owner.post('/roles', { name: 'reader', permissions: ['audit.read'] });
  const reader = await owner.invite('reader', 'hush-reader@example.com');
  await owner.patch(`/members/${reader.id}`, { role: 'auditor' });
  await owner.delete('/roles/reader');
  const { headers } = await owner.as().request('POST', '/sessions', { token: reader.token });
  const cookie = headers.get('set-cookie').split(';')[0];
  await owner.as().send('DELETE', '/sessions/current', undefined, { cookie, origin: owner.origin });
  await owner.post('/erasures', { member: reader.id });
}

async function reviews({ owner, vendor, approver, slug, connection, agent, call, pass }) {
  const visitor = await pass({ id: 'hush-1', name: 'Vera Hush', company: 'Hush Ltd' });
  await owner.get(`/calls/${(await call('stock', { sku: 'hush-sku' }, visitor)).id}`);
  const denied = await call('refund', { order: 'hush-denied' });
  await approver.post(`/calls/${denied.id}/deny`, { note: 'hush-note' });
  await owner.as(agent.key).get(`/calls/${denied.id}`);
  await approver.post(`/calls/${(await call('refund', { order: 'hush-cancelled' })).id}/cancel`);

  vendor.once('tools/call', (turn) => turn.status(502, `No way to ${turn.url}: ${turn.text}`));
  const lost = await call('refund', { order: 'hush-lost' });
  await approver.post(`/calls/${lost.id}/approve`);
  await until(owner, lost, 'outcome_unknown');
  await approver.post(`/calls/${lost.id}/resolve`, { outcome: 'failed', note: 'hush-note' });

  await approver.put(`/connections/${connection.id}/me`, { guardrail: 'ask' });
  const asked = await call('stock', { sku: 'hush-own' }, await pass(undefined, approver));
  await approver.post(`/calls/${asked.id}/consent`, { choice: 'once' });
  await until(owner, asked, 'succeeded');

  await owner.patch(`/agents/${agent.id}`, { mode: 'guarded' });
  await owner.post(`/agents/${agent.id}/publish`);
  const arrived = new Promise((resolve) => vendor.once('tools/call', resolve));
  const caller = new AbortController();
  const left = fetch(`${owner.origin}/v1/calls`, {
    method: 'POST',
    headers: { authorization: `Bearer ${agent.key}` },
    body: JSON.stringify({ tool: `${slug}__note`, arguments: { text: 'hush-left' } }),
    signal: caller.signal,
  }).catch(() => undefined);
  const turn = await arrived;
  caller.abort();
  await Promise.all([left, happens(owner, 'CallerLeft')]);
  turn.proceed();
}

async function plans({ owner, approver, slug, connection, call, pass }) {
  const own = owner.as(await pass(undefined, approver));
  const args = { order: 'hush-planned' };
  const submit = () =>
    own.post('/plans', {
      title: 'hush-title',
      calls: [{ tool: `${slug}__refund`, arguments: args }],
    });
  await owner.post(`/plans/${(await submit()).id}/deny`);
  const { id } = await submit();
  for (const member of [approver, owner]) await member.post(`/plans/${id}/approve`);
  await until(owner, await call('refund', args, own.token), 'succeeded');
  await approver.delete(`/connections/${connection.id}/me`);
}

async function codes({ owner, mail, connection, agent, call, pass }) {
  const grant = { connection: connection.id, tools: ['note'], bind: { to: 'email' } };
  await owner.post(`/agents/${agent.id}/grants`, { ...grant, sensitive: true, enabled: true });
  const visitor = owner.as(await pass({ id: 'hush-2', email: 'hush-2@example.com' }));
  const held = await call('note', { text: 'hush-code' }, visitor.token);
  const [, code] = await eventually(() => /^(\d{6})/.exec(mail.mails[0].subject));
  await visitor.request('POST', `/calls/${held.id}/code`, {
    code: code === '000000' ? '000001' : '000000',
  });
  await visitor.post(`/calls/${held.id}/code`, { code });
  await until(owner, held, 'succeeded');
  await mail.close();
  await call('note', { text: 'hush-unmailed' }, visitor.token);
  await owner.post('/erasures', { visitor: 'hush-2' });
}

async function rules({ owner, slug, agent, call }) {
  const held = await call('refund', { order: 'hush-expired', amount: 500 });
  const large = { tool: `${slug}__refund`, when: 'args.amount > 100', effect: 'hold' };
  const { id } = await owner.post('/rules', { ...large, approvals: 2, expirySeconds: 3 });
  await until(owner, held, 'expired');
  await owner.delete(`/rules/${id}`);

  const limit = { sum: 'args.count', max: '1000', perSeconds: 60 };
  await owner.post('/rules', { agent: agent.id, tool: `${slug}__stock`, effect: 'deny', limit });
  // Of two requests that race under one key, the loser gives its share back.
  await eventually(async () => {
    const headers = { 'idempotency-key': `hush-${crypto.randomUUID()}` };
    const body = { tool: `${slug}__stock`, arguments: { count: 1 } };
    await Promise.all(
      [1, 2, 3, 4].map(() => owner.as(agent.key).request('POST', '/calls', body, headers)),
    );
    await happens(owner, 'UsageReleased', 0);
  });

  const stop = await owner.post('/stops', { agent: agent.id, reason: 'hush-reason' });
  await call('stock', { count: 1 });
  await owner.delete(`/stops/${stop.id}`);
}

async function policy({ office, owner, connection, agent }) {
  const path = `/connections/${connection.id}`;
  await owner.patch(path, {
    name: 'Shop',
    auth: { type: 'header', name: 'X-Key', value: 'hush-header' },
  });
  await owner.patch(`${path}/tools/note`, { enabled: false, pinnedDescription: 'Adds a note.' });
  await owner.post(`/agents/${agent.id}/revocations`, {
    connection: connection.id,
    tools: ['refund'],
  });
  office.vendor.on('tools/list', (turn) => turn.status(500));
  await office.sql("update connection_health set listed_at = '1970-01-01'");
  await happens(owner, 'ListingLapsed');
}

async function channels({ owner, vendor }) {
  const url = `${vendor.url}?hush-hook`;
  const { id } = await owner.post('/channels', { name: 'Pager', kind: 'webhook', url });
  await owner.patch(`/channels/${id}`, { includeArguments: true });
  await owner.delete(`/channels/${id}`);
}

async function audit({ office, owner, vendor }) {
  await owner.patch('/audit/settings', { checkpointUrl: `${vendor.url}?hush-witness` });
  await owner.patch('/audit/settings', { checkpointUrl: null, retentionSeconds: DECADES_SECONDS });
  await office.export();
}

/** What is left standing: a connection, an agent, and a call that waits. */
async function till({ owner }) {
  const env = { TILL_TOKEN: 'hush-till-token' };
  const connection = await owner.connect({ slug: 'till', ...TILL, env }, () => 'state');
  const { key } = await owner.publishAgent(connection, { name: 'Cashier', waitSeconds: 0 });
  const { id } = await owner
    .as(key)
    .post('/calls', { tool: 'till__pay', arguments: { payee: 'hush-payee' } });
  return { waiting: id, key };
}

function happens(owner, wanted, seconds) {
  const check = async () => {
    if (!(await owner.list('/events')).some(({ type }) => type === wanted))
      throw new Error(`No ${wanted}.`);
  };
  return eventually(check, { seconds });
}
