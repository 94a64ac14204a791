// Seeded texts that compress about as well as real ones do, so that no figure gains from repetition.

/** Whole numbers below `limit`, the same in every process. */
function seeded() {
  let state = 1;
  return (limit) => (state = (state * 48_271) % 0x7fffffff) % limit;
}

/** Made-up words, of which a few are common and most are rare. */
function speaker(below) {
  const syllable = () => 'bcdfghklmnprstvw'[below(16)] + 'aeiou'[below(5)];
  const words = Array.from({ length: 4096 }, (_, rank) =>
    Array.from({ length: 1 + below(rank < 64 ? 2 : 4) }, syllable).join(''),
  );
  return () => words[below(2 ** below(13))];
}

export function prose(length) {
  const word = speaker(seeded());
  let text = '';
  while (text.length < length) text += `${word()} `;
  return text.slice(0, length);
}

/** Records as JSON text, which is about `bytes` long once it is quoted in a result. */
export function records(bytes) {
  const below = seeded();
  const word = speaker(below);
  const lines = [];
  for (let size = 0; size < bytes;) {
    const record = {
      id: below(1e6),
      status: ['shipped', 'packed', 'returned'][below(3)],
      city: ['Zürich', 'Leeds', 'Malmö', 'Porto'][below(4)],
      note: Array.from({ length: 4 }, word).join(' '),
    };
    lines.push(`${JSON.stringify(record)},\n`);
    size += Buffer.byteLength(JSON.stringify(lines.at(-1))) - 2;
  }
  return lines.join('');
}
