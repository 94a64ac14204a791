export { decodedHeader, mismatchedHeader, withSoundMarks } from './calls/mirror.js';
export { Network } from './network/index.js';
export { clientMetadata } from './sign-in/index.js';
export * from './types.js';
export { Vendors } from './vendors.js';
export { secretsLeftBy } from './hiding/earlier.js';
