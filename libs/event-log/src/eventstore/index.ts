export { EventStoreLog } from './eventstore-log.js';
export * from './identity.js';
export { LogStream } from './log-stream.js';
export { holdWriters } from './writer.js';
