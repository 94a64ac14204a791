import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { Settings } from '#runtime';
import { ConfigurationFile } from '../../../apps/cli/src/config/file.js';
import { readClientFile } from '../../../apps/cli/src/import/client-file.js';
import { serverFrom } from '../../../apps/cli/src/import/server.js';
import { Skip } from '../../../apps/cli/src/import/skip.js';
import { schema } from '../../../libs/configuration/src/format/schema.js';
import { verifyExport } from '../../../libs/proof/src/index.js';
import { Log } from '../../../libs/proof/test/log.js';
import { attempt, damaged, fuzz, json, oddText } from '../support.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

describe('an export', () => {
  const log = new Log();
  log.run(log.approve(log.request('refund', { note: 'é\n', salt: 1 }), 'ada'));
  const lines = log.export({ withArguments: true });
  const whole = `${lines.join('\n')}\n`;

  fuzz(
    'verifies only if its lines are as written, however it is cut up',
    [fc.oneof(fc.constant(whole), damaged(fc.constant(whole))), fc.integer({ min: 50, max: 5000 })],
    async (text, size) => {
      const bytes = Buffer.from(text);
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
        bytes.subarray(index * size, (index + 1) * size),
      );
      const { verdict } = await verifyExport(chunks, { keys: [log.publicKey] });
      const kept = text.split('\n').flatMap((line) => line.trim() || []);
      expect(verdict === 'verified').toBe(kept.join('\n') === lines.join('\n'));
    },
    60,
  );

  const type = fc.constantFrom(
    'CallRequested',
    'CallStarted',
    'CallApproved',
    'ToolsGranted',
    'RuleSaved',
  );
  fuzz(
    'gets a verdict when it is signed nonsense',
    [fc.constantFrom('call-1', 'policy-acme'), type, json.value],
    async (stream, name, { text }) => {
      const odd = new Log();
      odd.append(stream, name, JSON.parse(text));
      expect((await odd.verify()).verdict).toMatch(/^(verified|tampered)$/);
    },
    30,
  );
});

describe('a configuration file', () => {
  const example = /```yaml\n(.*?)```/s.exec(read('../../../docs/configuration.md'))[1];
  const pieces = [
    '\n',
    '\t',
    ' ',
    ': ',
    '- ',
    '"',
    '&a ',
    '*a ',
    '<<: ',
    '? ',
    '!!binary ',
    '[',
    '{',
    '#',
    '---\n',
    '~',
    '__proto__',
    '1e999',
  ];

  fuzz(
    'is read, or refused with a place',
    [damaged(fc.constant(example), pieces)],
    (text) => {
      const { value: file, error } = attempt(() => new ConfigurationFile('f.yaml', text));
      if (error) return expect(error.message).toMatch(/^f\.yaml(:\d+: | is empty)/);
      for (const { path } of schema.safeParse(file.content).error?.issues ?? [])
        expect(file.placeOf(path.map(String))).toMatch(/^f\.yaml:\d+$/);
    },
    100,
  );
});

describe("an MCP client's file", () => {
  const samples = ['claude-code.json', 'claude_desktop_config.json', 'cursor.json', 'vscode.jsonc'];
  const sample = fc.constantFrom(...samples.map((name) => read(`../../cli/samples/${name}`)));
  const variables = { expand: async (text) => text, used: new Set() };
  const expectServerOrSkip = (settings) =>
    serverFrom(settings, variables, import.meta.dirname).then(
      ({ input }) => expect(input.url ?? input.command).toEqual(expect.any(String)),
      (error) => expect(error).toBeInstanceOf(Skip),
    );

  fuzz('gives servers, or an error that names the file', [damaged(sample)], async (text) => {
    const { value, error } = attempt(() => readClientFile('f.json', text));
    if (error) return expect(error.message).toMatch(/^f\.json/);
    for (const { settings } of value.entries) await expectServerOrSkip(settings);
  });

  fuzz('is read as JSON.parse reads it', [json.value], ({ text }) => {
    const [entry] = readClientFile('f.json', `{"servers":{"a":${text}}}`).entries;
    expect(JSON.stringify(entry.settings)).toBe(JSON.stringify(JSON.parse(text)));
  });

  const word = fc.oneof(
    fc.constantFrom(
      'https://a.example/mcp',
      '--header',
      'A: b',
      '--static-oauth-client-info',
      '--static-oauth-client-metadata',
      '--ignore-tool',
      '--',
      '-x',
      '--header=',
      '80',
    ),
    json.value.map(({ text }) => text),
  );
  fuzz('has any mcp-remote line read or skipped', [fc.array(word)], (words) =>
    expectServerOrSkip({ command: 'npx', args: ['mcp-remote', ...words] }),
  );
});

const setting = fc.constantFrom(
  'PORT',
  'PUBLIC_URL',
  'MAX_REQUESTS',
  'MASTER_KEY',
  'ALLOW_HOSTS',
  'REDIS_URL',
);
fuzz('a setting is taken, or refused by name', [setting, oddText], (name, text) => {
  const { value, error } = attempt(() => Settings.read({ [`COUNTERSIGN_${name}`]: text }));
  if (error) expect(error.message).toMatch(new RegExp(`^COUNTERSIGN_${name} must`));
  else expect(Number.isInteger(value.port + value.maxRequests)).toBe(true);
});
