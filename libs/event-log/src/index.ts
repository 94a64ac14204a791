export * from './event-log.js';
export * from './fold.js';
export * from './postgres/postgres-event-log.js';
export * from './snapshots.js';
export * from './subscription.js';
export * from './fold-touched.js';
export * from './stores/copy-log.js';
export { homeOf, STORE_NAMES, type Store } from './stores/home.js';
export * from './stores/open-log.js';
