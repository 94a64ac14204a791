export * from './client.js';
export { CHOICES } from './generated/choices.js';
export type { components, operations, paths } from './generated/schema.js';
export * from './json.js';
export type * from './operations.js';
export * from './pages.js';
export { Problem } from './problem.js';
export * from './snippets.js';
