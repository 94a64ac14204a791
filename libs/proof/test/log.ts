import { createPublicKey, hash, randomBytes } from 'node:crypto';
import { authorOf, decide, emptyWorkspace, evolve, NOTHING_USED, review, SYSTEM } from '#policy';
import {
  emptyTip,
  ExportWriter,
  extend,
  isPolicyEvent,
  newSigningKey,
  signCheckpoint,
  verifyExport,
} from '../src/index.js';

const START_MS = Date.parse('2030-01-07T12:00:00Z');

/**
 * A log that is signed correctly whatever is put in it. It starts with the members `owner`, `ada`,
 * `bob` (approvers) and `eve` (a member), and the agent `bot` with the lookup `stock` and the write
 * `refund`.
 */
export class Log {
  policy = emptyWorkspace('acme');
  entries = [];
  keys = [];
  private versions = new Map();
  private tip = emptyTip('acme');
  private disclosed = new Map();
  private calls = 0;
  signer;

  constructor() {
    this.rotate();
    this.change('CreateWorkspace', { name: 'Acme', owner: 'owner' }, 'system');
    for (const [member, role] of Object.entries({
      ada: 'approver',
      bob: 'approver',
      eve: 'member',
    })) {
      const credential = { id: member, kind: 'token', holder: member, hash: member };
      this.change('AddMember', { member, kind: 'person', role, credential });
    }
    const connection = 'shop';
    const signIn = { accountId: 'account', authType: 'none' };
    this.change('CreateConnection', { connection, name: 'Shop', slug: 'shop', ...signIn });
    const tools = [
      { name: 'stock', fingerprint: 'v1', destructive: false, group: 'lookup' },
      { name: 'refund', fingerprint: 'v1', destructive: false, group: 'state' },
    ];
    this.change('RecordListing', { connection, tools, setAside: [], asked: true });
    this.change('ConfirmTools', { connection, tools });
    this.change('CreateAgent', { agent: 'bot', name: 'Bøt \u2028\ud83d' });
    this.change('GrantTools', { agent: 'bot', connection, tools: 'all' });
    this.change('PublishAgent', { agent: 'bot' });
  }

  get now() {
    return new Date(START_MS + this.entries.length * 1000);
  }

  get publicKey() {
    return createPublicKey(this.keys.at(-1).publicKey);
  }

  rotate() {
    const { signer, key } = newSigningKey(this.now, this.signer);
    this.signer = signer;
    this.keys.push(key);
  }

  append(
    stream,
    type,
    data = {},
    actor = 'system',
    version = (this.versions.get(stream) ?? 0) + 1,
  ) {
    this.versions.set(stream, version);
    const position = this.tip.position + 2;
    const stored = JSON.parse(JSON.stringify(data));
    const event = {
      position,
      stream,
      version,
      type,
      schemaVersion: 1,
      at: this.now,
      actor,
      data: stored,
    };
    extend(this.tip, event);
    this.entries.push(event);
    return event;
  }

  change(type, fields, who = 'owner') {
    const by = who === 'system' ? SYSTEM : authorOf(this.policy, who);
    const actor = who === 'system' ? who : `member:${who}`;
    for (const event of decide(this.policy, { type, ...fields }, by))
      evolve(this.policy, this.append('policy-acme', event.type, event.data, actor));
  }

  /** Records a call as the gateway would, but for what `forged` replaces. Returns its stream. */
  request(tool, args = {}, forged = {}) {
    const stream = `call-${++this.calls}`;
    const [salt, text] = [randomBytes(16), JSON.stringify(args)];
    const asked = { agent: 'bot', tool: `shop__${tool}`, person: forged.person };
    const facts = { arguments: text, now: this.now, usage: NOTHING_USED };
    const event = this.append(stream, 'CallRequested', {
      ...asked,
      connection: 'shop',
      fingerprint: 'v1',
      arguments: hash('sha256', Buffer.concat([salt, Buffer.from(text)]), 'base64url'),
      policyVersion: this.policy.version,
      decision: review(this.policy, { ...asked, facts }),
      ...forged,
    });
    this.disclosed.set(event, { salt: salt.toString('base64url'), arguments: text });
    return stream;
  }

  approve(call, by, more = {}, actor = `member:${by}`) {
    const role = this.policy.members.get(by)?.role;
    this.append(call, 'CallApproved', { by, role, ...more }, actor);
    return call;
  }

  start(call) {
    this.append(call, 'CallStarted', { node: 'n', policyVersion: this.policy.version });
    return call;
  }

  run(call) {
    this.append(this.start(call), 'CallFinished', { status: 'succeeded' });
    return call;
  }

  seal() {
    const isSealed = this.entries.at(-1).type === 'Checkpoint';
    if (!isSealed) this.entries.push(signCheckpoint(this.signer, this.tip, this.now));
    return this.entries.at(-1);
  }

  /** The lines of an export, from the start or from a checkpoint on. */
  export({ start, withArguments = false } = {}) {
    const end = this.seal();
    const writer = new ExportWriter(this.signer);
    const first = this.entries.indexOf(start);
    const isEvent = (entry) => entry.type !== 'Checkpoint';
    const lines = [
      writer.open('acme', { after: start?.position ?? 0, keys: this.keys }, this.now),
      ...this.entries
        .filter((entry, index) => index >= first || (isEvent(entry) && isPolicyEvent(entry)))
        .map((entry) =>
          isEvent(entry)
            ? writer.event(entry, withArguments ? this.disclosed.get(entry) : undefined)
            : writer.checkpoint(entry),
        ),
      writer.close(end, this.now),
    ];
    return lines.map((line) => line.slice(0, -1));
  }

  verify(lines = this.export(), trust = {}) {
    const text = typeof lines === 'string' ? lines : lines.map((line) => `${line}\n`).join('');
    return verifyExport([Buffer.from(text)], { keys: [this.publicKey], ...trust });
  }
}
