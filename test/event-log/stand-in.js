import { createRequire } from 'node:module';
import { promisify } from 'node:util';

const require = createRequire(import.meta.url);
const { Metadata, Server, ServerCredentials, status } = require('@grpc/grpc-js');
const generated = (name) => require(`@eventstore/db-client/generated/${name}`);
const { StreamsService } = generated('streams_grpc_pb');
const { ServerFeaturesService } = generated('serverfeatures_grpc_pb');
const { SupportedMethod, SupportedMethods } = generated('serverfeatures_pb');
const { AppendResp, ReadResp } = generated('streams_pb');
const { Empty } = generated('shared_pb');

const MAX_APPEND_BYTES = 1024 * 1024;
const BACKWARDS = 1;
const TICKS_PER_MS = 10_000n;

function failure(code, details, fields = {}) {
  const metadata = new Metadata();
  for (const [name, value] of Object.entries(fields)) metadata.set(name, String(value));
  return { code, details, metadata };
}

export const unavailable = () => failure(status.UNAVAILABLE, 'Server Is Not Ready');
export const timedOut = () => failure(status.ABORTED, 'Operation timed out');

const nameOf = (identifier) => Buffer.from(identifier.getStreamName_asU8()).toString();
const idOf = (message) => message.getId().getString();
const sizeOf = (message) =>
  message.getData_asU8().length +
  message.getCustomMetadata_asU8().length +
  message.getMetadataMap().get('type').length * 2;

/**
 * As much of EventStoreDB as Countersign asks of it: appends at an expected revision, and reads of
 * one stream. docs/eventstore.md lists what was compared with the server's source.
 */
export class StandIn {
  streams = new Map();
  isDown = false;
  /** Another stand-in. This one is then a follower that has replicated nothing yet. */
  leader;
  /** Gets `(write, messages)` for each append. It may wait, not write, or throw a failure. */
  aroundAppend;
  // Far beyond what a JavaScript number holds.
  #commitPosition = 2n ** 62n;
  #server = new Server({ 'grpc.max_receive_message_length': -1 });

  static async start() {
    const standIn = new StandIn();
    await standIn.#listen();
    return standIn;
  }

  get url() {
    return `esdb://127.0.0.1:${this.port}?tls=false`;
  }

  close() {
    this.#server.forceShutdown();
  }

  async #listen() {
    const server = this.#server;
    server.addService(StreamsService, {
      append: (call, reply) => void this.#append(call).then((answer) => reply(null, answer), reply),
      read: (call) => this.#read(call),
    });
    // The real server offers BatchAppend. It is missing here, so a client that took it would fail.
    const batchAppend = new SupportedMethod()
      .setServiceName('event_store.client.streams.streams')
      .setMethodName('batchappend');
    server.addService(ServerFeaturesService, {
      getSupportedMethods: (_, reply) =>
        reply(null, new SupportedMethods().setMethodsList([batchAppend])),
    });
    const bind = promisify(server.bindAsync.bind(server));
    this.port = await bind('127.0.0.1:0', ServerCredentials.createInsecure());
  }

  #refusal(call) {
    if (this.isDown) return unavailable();
    if (!this.leader || call.metadata.get('requires-leader')[0] !== 'true') return undefined;
    return failure(status.NOT_FOUND, 'Leader info available', {
      exception: 'not-leader',
      'leader-endpoint-host': '127.0.0.1',
      'leader-endpoint-port': this.leader.port,
    });
  }

  async #append(call) {
    const requests = [];
    await new Promise((resolve) => call.on('data', (one) => requests.push(one)).on('end', resolve));
    const [first, ...rest] = requests;
    const messages = rest.map((request) => request.getProposedMessage());
    if (messages.reduce((sum, message) => sum + sizeOf(message), 0) > MAX_APPEND_BYTES)
      throw failure(status.INVALID_ARGUMENT, 'Maximum Append Size Exceeded.', {
        exception: 'maximum-append-size-exceeded',
        'maximum-append-size': MAX_APPEND_BYTES,
      });
    const refusal = this.#refusal(call);
    if (refusal) throw refusal;
    const write = () => (this.leader ?? this).#write(first.getOptions(), messages);
    return this.aroundAppend ? this.aroundAppend(write, messages) : write();
  }

  #write(options, messages) {
    const identifier = options.getStreamIdentifier();
    const records = this.streams.get(nameOf(identifier)) ?? [];
    const current = records.length - 1;
    let expected = options.hasRevision() ? Number(options.getRevision()) : current;
    if (options.hasNoStream()) expected = -1;
    const isRepeat = messages.every((message, n) => {
      const there = records[expected + 1 + n];
      return there && idOf(there) === idOf(message);
    });
    if (expected !== current && !isRepeat) {
      const wrong = new AppendResp.WrongExpectedVersion();
      if (current < 0) wrong.setCurrentNoStream(new Empty());
      else wrong.setCurrentRevision(String(current));
      if (expected < 0) wrong.setExpectedNoStream(new Empty());
      else wrong.setExpectedRevision(String(expected));
      return new AppendResp().setWrongExpectedVersion(wrong);
    }
    for (const message of isRepeat ? [] : messages)
      records.push(this.#record(identifier, records.length, message));
    this.streams.set(nameOf(identifier), records);
    const last = records[expected + messages.length];
    const position = new AppendResp.Position()
      .setCommitPosition(last.getCommitPosition())
      .setPreparePosition(last.getPreparePosition());
    return new AppendResp().setSuccess(
      new AppendResp.Success().setCurrentRevision(last.getStreamRevision()).setPosition(position),
    );
  }

  #record(identifier, revision, message) {
    const position = String((this.#commitPosition += BigInt(sizeOf(message))));
    const record = new ReadResp.ReadEvent.RecordedEvent()
      .setId(message.getId())
      .setStreamIdentifier(identifier)
      .setStreamRevision(String(revision))
      .setCommitPosition(position)
      .setPreparePosition(position)
      .setCustomMetadata(message.getCustomMetadata_asU8())
      .setData(message.getData_asU8());
    const metadata = record.getMetadataMap();
    for (const name of ['type', 'content-type'])
      metadata.set(name, message.getMetadataMap().get(name));
    metadata.set('created', String(BigInt(Date.now()) * TICKS_PER_MS));
    return record;
  }

  #read(call) {
    const refusal = this.#refusal(call);
    if (refusal) return void call.emit('error', refusal);
    const options = call.request.getOptions();
    const wanted = options.getStream();
    const identifier = wanted.getStreamIdentifier();
    const records = this.streams.get(nameOf(identifier));
    if (!records) {
      const missing = new ReadResp.StreamNotFound().setStreamIdentifier(identifier);
      call.write(new ReadResp().setStreamNotFound(missing));
      return void call.end();
    }
    const from = wanted.hasEnd() ? records.length : Number(wanted.getRevision());
    const count = Number(options.getCount());
    const found =
      options.getReadDirection() === BACKWARDS
        ? records
            .slice(0, from + 1)
            .slice(-count)
            .reverse()
        : records.slice(from, from + count);
    for (const record of found)
      call.write(new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(record)));
    call.end();
  }
}
