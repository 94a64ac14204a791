import { evaluate } from '@marcbachmann/cel-js';
import Big from 'big.js';
import fc from 'fast-check';
import { Refusal } from '#policy';
import { readArguments, valueOf } from '../../../libs/policy/src/cel/arguments.js';
import { checkExpression, expressionOf } from '../../../libs/policy/src/cel/expression.js';
import { attempt, damaged, fuzz, json, oddText } from '../support.js';

const ARGUMENTS = '{"n":7,"s":"a\\"b","yes":true,"list":[1,2,3],"in":{"n":-2}}';
const VARIABLES = { args: { n: 7n, s: 'a"b', yes: true, list: [1n, 2n, 3n], in: { n: -2n } } };
const one = (...options) => fc.oneof({ maxDepth: 3 }, ...options);
const form = (write, ...parts) => fc.tuple(...parts).map((given) => write(...given));
const pick = fc.constantFrom;

/** Expressions on which our exact numbers and the library's own agree. */
const { flag } = fc.letrec((tie) => {
  const [whole, text, flag, list] = ['whole', 'text', 'flag', 'list'].map(tie);
  return {
    whole: one(
      pick('0', '1', '12', '0x1F', 'args.n', 'args["in"].n', 'args.list[1]'),
      form((a, op, b) => `${a} ${op} ${b}`, whole, pick('+', '-'), whole),
      form((a, b) => `(${a}) * -(${b})`, pick('2', 'args.n'), whole),
      form((a) => `size(${a})`, list),
      form((c, a, b) => `(${c} ? ${a} : ${b})`, flag, whole, whole),
    ),
    text: one(
      fc.oneof(
        pick('args.s', "'a\"b'", 'r"\\n"', '"""a"b"""', '"\\x41\\u00e9\\101"'),
        oddText.map((it) => JSON.stringify(it.toWellFormed())),
      ),
      form((a, b) => `(${a} + ${b})`, text, text),
    ),
    list: one(
      pick('args.list', '[1, 5]'),
      form((l, a) => `${l}.map(x, x + ${a})`, list, whole),
      form((l, a) => `${l}.filter(now, now > ${a})`, list, whole),
    ),
    flag: one(
      pick('true', 'false', 'args.yes', 'has(args.n)', 'has(args.none)'),
      form((a, op, b) => `${a} ${op} ${b}`, whole, pick('<', '<=', '==', '!=', '>', '>='), whole),
      form((a, b) => `${a} == ${b}`, text, text),
      form(
        (a, name, b) => `${a}.${name}(${b})`,
        text,
        pick('contains', 'startsWith', 'endsWith'),
        text,
      ),
      form((a, op, b) => `${a} ${op} // why\n${b}`, flag, pick('&&', '||'), flag),
      form((a) => `!(${a})`, flag),
      form((a, l) => `(${a}) in ${l}`, whole, list),
      form(
        (l, name, a) => `${l}.${name}(x, x < ${a})`,
        list,
        pick('all', 'exists', 'exists_one'),
        whole,
      ),
    ),
  };
});

describe('a rule', () => {
  fuzz('gives, once rewritten, what the library gives for the original', [flag], (source) => {
    const expected = attempt(() => evaluate(source, VARIABLES));
    fc.pre(!expected.error);
    expect(expressionOf(source).evaluate({ args: readArguments(ARGUMENTS) })).toBe(expected.value);
  });

  const pieces = [
    '(',
    ')',
    '"',
    "'",
    '.',
    '?',
    '[',
    ']',
    '`',
    '\\',
    '\n',
    '_at',
    '1e999',
    '.5',
    'u',
    'b"',
  ];
  fuzz('is taken, or refused in terms of what was typed', [damaged(flag, pieces)], (source) => {
    const { error } = attempt(() => checkExpression('when', source, 'bool'));
    if (!error) return expect(expressionOf(source).type).toMatch(/^(bool|dyn)$/);
    expect(error).toBeInstanceOf(Refusal);
    expect(error.message).not.toMatch(/Cannot read prop|is not a function|is not iterable/);
  });

  fuzz('reads every argument exactly', [json.object], (object) => {
    const compare = ({ text, members, items }, found) => {
      const value = valueOf(found);
      if (members) {
        expect(value.size).toBe(members.length);
        for (const [name, member] of members) compare(member, value.get(name));
      } else if (items) items.forEach((item, index) => compare(item, value[index]));
      else if (/^[\d-]/.test(text)) expect(Big(String(value)).eq(text)).toBe(true);
      else expect(value).toBe(JSON.parse(text));
    };
    compare(object, readArguments(object.text));
  });
});
