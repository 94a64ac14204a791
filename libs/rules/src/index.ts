export * from './rules.module.js';
export { StopCalls } from './stops/stop-calls.js';
