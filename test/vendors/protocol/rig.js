import { randomUUID } from 'node:crypto';
import { Vendors } from '#vendors';
import { startMockVendor } from '../../support/mock-vendor.js';

const SETTINGS = {
  allowHosts: ['127.0.0.1'],
  stdioCommands: [],
  vendorConnectSeconds: 10,
  vendorListingSeconds: 60,
  vendorIdleSeconds: 60,
  vendorCallSeconds: 80,
  maxResultBytes: 32 * 1024 * 1024,
  maxTools: 5000,
  maxListingPages: 1000,
  maxNesting: 128,
};

const cleanups = [];

afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

export function afterThisTest(cleanup) {
  cleanups.push(cleanup);
}

/** A `Vendors` with one account, closed when the test ends. */
export function connect(endpoint, { auth = { type: 'none' }, results, ...settings } = {}) {
  const vendors = new Vendors({ ...SETTINGS, ...settings }, results);
  afterThisTest(() => vendors.close());
  let stored;
  const tokens = {
    read: async () => stored,
    update: async (change) => (stored = await change(stored)),
  };
  const account = { id: randomUUID(), endpoint, auth, tokens };
  const fly = ({ args = {}, ...call } = {}) =>
    vendors.forward(account, {
      id: randomUUID(),
      tool: 'echo',
      argumentsJson: JSON.stringify(args),
      inputSchema: { type: 'object' },
      repeatable: false,
      caller: 'ada',
      ...call,
    });
  return {
    vendors,
    account,
    fly,
    call: (call) => fly(call).outcome,
    list: () => vendors.list(account),
    check: () => vendors.check(endpoint, auth),
  };
}

export async function mockVendor(options) {
  const vendor = await startMockVendor(options);
  afterThisTest(() => vendor.close());
  return vendor;
}

export async function connectMock({ generation, tools, path, ...options } = {}) {
  const vendor = await mockVendor({ generation, tools, path });
  return { vendor, ...connect({ url: vendor.url }, options) };
}

/** A local server whose command line the operator has listed. */
export function connectLocal(args, { env = {}, ...options } = {}) {
  const line = [process.execPath, ...args].map((word) => `"${word}"`).join(' ');
  return connect({ command: process.execPath, args, env }, { stdioCommands: [line], ...options });
}

export function resultOf(outcome) {
  expect(outcome).toMatchObject({ kind: 'answered' });
  return JSON.parse(outcome.resultJson);
}

export function textOf(outcome) {
  return resultOf(outcome).content[0].text;
}

export function namesOf({ tools }) {
  return tools.map(({ definition }) => definition.name);
}
