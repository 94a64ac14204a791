import fc from 'fast-check';

/** FUZZ=100 runs a hundred times as many cases, and FUZZ_SEED runs other ones. */
const factor = Number(process.env.FUZZ ?? 1);
const seed = Number(process.env.FUZZ_SEED ?? 5);

/** A test that `check` holds for whatever the arbitraries give. */
export function fuzz(name, arbitraries, check, runs = 200) {
  const property = fc.asyncProperty(...arbitraries, async (...given) => {
    await check(...given);
  });
  it(name, () => fc.assert(property, { seed, numRuns: runs * factor }), 60_000 * factor);
}

/** `{ value }` or `{ error }`. */
export function attempt(work) {
  try {
    return { value: work() };
  } catch (error) {
    return { error };
  }
}

export const joined = (parts, options) =>
  fc.string({ unit: fc.constantFrom(...parts), ...options });

const ODD = ['"', '\\', '/', ':', ',', '{', '}', '[', ']', ' ', '\n', '\0', '\ud83d', '😀', 'é'];
export const oddText = joined([...ODD, 'a', 'e', 'u', '1', '%', '&', '$&', '1234567890123456']);

const spelled = (text, isEscaped) =>
  isEscaped
    ? `"${text.replace(/[^]/g, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`
    : JSON.stringify(text);
const space = fc.constantFrom('', '', '', ' ', '\n', '\r\n\t');
const key = fc.oneof(
  oddText,
  fc.constantFrom('a', 'b', '__proto__', 'constructor', 'toJSON', 'isLosslessNumber', 'value'),
);
export const numberText = fc.oneof(
  fc.stringMatching(/^-?(0|[1-9][0-9]{0,22})(\.[0-9]{1,22})?([eE][+-]?[0-9]{1,3})?$/),
  fc.constantFrom('0', '-0', '1.10', '9007199254740992', '9007199254740993'),
);

/**
 * JSON in any spelling, with what a reader should find in it: `text`, the `compact` text with plain
 * strings, and the `members` or `items`.
 */
export const json = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4, depthSize: 'small' },
    fc.oneof(numberText, fc.constantFrom('true', 'false', 'null')).map((text) => ({
      text,
      compact: text,
    })),
    fc.tuple(oddText, fc.boolean()).map(([text, isEscaped]) => ({
      text: spelled(text, isEscaped),
      compact: spelled(text),
    })),
    tie('list'),
    tie('object'),
  ),
  list: fc.tuple(fc.array(tie('value'), { maxLength: 4 }), space).map(([items, gap]) => ({
    items,
    text: `[${gap}${items.map(({ text }) => text).join(`${gap},${gap}`)}${gap}]`,
    compact: `[${items.map(({ compact }) => compact).join()}]`,
  })),
  object: fc
    .tuple(
      fc.uniqueArray(fc.tuple(key, tie('value')), {
        maxLength: 4,
        // JavaScript moves keys that are whole numbers to the front.
        selector: ([name]) => name,
      }),
      space,
      fc.boolean(),
    )
    .map(([all, gap, isEscaped]) => {
      const members = all.filter(([name]) => !/^\d+$/.test(name));
      const texts = members.map(
        ([name, { text }]) => `${spelled(name, isEscaped)}${gap}:${gap}${text}`,
      );
      return {
        members,
        text: `{${gap}${texts.join(`${gap},${gap}`)}${gap}}`,
        compact: `{${members.map(([name, { compact }]) => `${spelled(name)}:${compact}`).join()}}`,
      };
    }),
}));

/** A text with a few pieces cut out, put in or repeated. */
export function damaged(texts, pieces = ODD) {
  const edit = fc.tuple(fc.nat(), fc.nat(6), fc.option(fc.constantFrom('', ...pieces)));
  return fc.tuple(texts, fc.array(edit, { minLength: 1, maxLength: 3 })).map(([text, edits]) =>
    edits.reduce((now, [place, length, piece]) => {
      const at = place % (now.length + 1);
      const [head, cut, tail] = [
        now.slice(0, at),
        now.slice(at, at + length),
        now.slice(at + length),
      ];
      return head + (piece ?? cut + cut) + tail;
    }, text),
  );
}
