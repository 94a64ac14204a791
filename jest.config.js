import { readdirSync } from 'node:fs';

const libraries = readdirSync(new URL('libs', import.meta.url));
const swc = {
  jsc: { parser: { syntax: 'typescript', decorators: true }, target: 'es2022' },
};

/**
 * Unit tests (`*.spec.ts`) sit beside the source. End-to-end tests (`test/**\/*.test.js`) run the
 * built `countersign` command as a process, the way that users do.
 */
export default {
  testMatch: ['<rootDir>/{apps,libs}/**/*.spec.ts', '<rootDir>/test/**/*.test.js'],
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', swc] },
  moduleNameMapper: {
    '^#(starter|server)$': '<rootDir>/apps/$1/src/index.ts',
    '^#package$': '<rootDir>/package.json',
    [`^#(${libraries.join('|')})$`]: '<rootDir>/libs/$1/src/index.ts',
    '^(\\.{1,2}/.*)\\.js$': ['$1.ts', '$1.js'],
  },
  globalSetup: '<rootDir>/test/support/global-setup.js',
  globalTeardown: '<rootDir>/test/support/global-teardown.js',
  testSequencer: '<rootDir>/test/support/sequencer.js',
  testTimeout: 90_000,
  maxWorkers: 2,
};
