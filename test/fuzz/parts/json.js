import fc from 'fast-check';
import { JsonDocument, membersOf, objectOf, onOneLine, RawJson, stringify } from '#json';
import { Refusal } from '#policy';
import { visibleJson } from '#text';
import { argumentsIn, identityOf } from '../../../libs/calls/src/requesting/arguments.js';
import { parseJson, stringifyJson } from '../../../libs/client/src/json.js';
import { itemsOf } from '../../../libs/vendors/src/protocol/messages.js';
import { attempt, damaged, fuzz, json } from '../support.js';

const childrenOf = ({ members, items }) => members?.map(([, value]) => value) ?? items;
const depthOf = (node) =>
  childrenOf(node) ? 1 + Math.max(0, ...childrenOf(node).map(depthOf)) : 0;
const plain = (text) => JSON.stringify(JSON.parse(text));

describe('exact JSON', () => {
  fuzz('finds the text of every member', [json.value], (node) => {
    const document = JsonDocument.read(Buffer.from(` ${node.text}\n`), 128);
    const visit = ({ text, members = [], items = [] }, path) => {
      expect(document.textAt(...path)).toBe(text);
      for (const [name, member] of members) visit(member, [...path, name]);
      items.forEach((item, index) => visit(item, [...path, `${index}`]));
    };
    visit(node, []);
  });

  fuzz('refuses just what is nested too deep', [json.value, fc.nat(4)], (node, most) => {
    const { error } = attempt(() => JsonDocument.read(node.text, most));
    expect(error?.code).toBe(depthOf(node) > most ? 'nested_too_deep' : undefined);
  });

  const quoteful = fc.string({ unit: fc.constantFrom('"', '\\', 'a') });
  fuzz('finds the end of a string of quotes and backslashes', [quoteful, quoteful], (one, two) => {
    const document = JsonDocument.read(JSON.stringify([one, two]), 1);
    expect(['0', '1'].map((index) => JSON.parse(document.textAt(index)))).toEqual([one, two]);
  });

  const broken = damaged(json.value.map(({ text }) => text));
  fuzz(
    'takes what JSON.parse takes, less repeated keys',
    [broken],
    (text) => {
      const { error } = attempt(() => JsonDocument.read(text, 128));
      if (error) expect(error).toBeInstanceOf(Refusal);
      if (attempt(() => JSON.parse(text)).error) return expect(error?.code).toBe('invalid_json');
      const colons = (valid) => valid.replace(/"(?:[^"\\]|\\.)*"/g, '').split(':').length;
      expect(error?.code).toBe(colons(text) > colons(plain(text)) ? 'duplicate_key' : undefined);
    },
    1000,
  );

  fuzz('finds a repeated key however it is spelled', [json.object], (node) => {
    fc.pre(node.members.length > 0);
    const text = `[{"a":${node.text.slice(0, -1)},${JSON.stringify(node.members[0][0])}:0}}]`;
    expect(attempt(() => JsonDocument.read(text, 128)).error?.code).toBe('duplicate_key');
  });

  fuzz('takes apart and puts together', [json.object, json.list], (object, list) => {
    const members = membersOf(object.text);
    expect([...members]).toEqual(object.members.map(([name, { text }]) => [name, text]));
    expect(itemsOf(list.text)).toEqual(list.items.map(({ text }) => text));
    for (const text of [objectOf(members), onOneLine(object.text), visibleJson(object.compact)])
      expect(plain(text)).toBe(plain(object.text));
    expect(stringify([new RawJson(object.text), new RawJson(list.text)])).toBe(
      `[${object.text},${list.text}]`,
    );
  });

  fuzz('keeps every value through the client', [json.value], ({ text, compact }) => {
    expect(stringifyJson(parseJson(text))).toBe(compact);
  });

  fuzz('is refused by the client just when JSON.parse refuses it', [broken], (text) => {
    expect('error' in attempt(() => parseJson(text))).toBe(
      'error' in attempt(() => JSON.parse(text)),
    );
  });
});

describe('a repeated call', () => {
  const identity = (members) => identityOf(argumentsIn(objectOf(members)));

  fuzz('is known in any order and spelling', [json.object], ({ members }) => {
    expect(identity(members.map(([name, { compact }]) => [name, compact]).reverse())).toBe(
      identity(members.map(([name, { text }]) => [name, text])),
    );
  });

  fuzz(
    'is told from one whose long numbers have changed places',
    [fc.bigInt(2n ** 53n, 2n ** 70n)],
    (id) => {
      const [one, other] = [String(id), String(id + 1n)];
      expect(
        identity([
          ['from', one],
          ['to', other],
        ]),
      ).not.toBe(
        identity([
          ['to', one],
          ['from', other],
        ]),
      );
    },
  );
});
