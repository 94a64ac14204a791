export * from './back-up.js';
export * from './restore.js';
export * from './stop-restored.js';
export { markRestored } from './mark.js';
