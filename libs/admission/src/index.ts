export * from './admission.js';
export * from './fair-queue.js';
export * from './guesses.js';
export * from './lane.js';
export * from './overloaded.js';
export * from './result-budget.js';
export * from './ticket.js';
