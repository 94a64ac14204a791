import { createHash, randomBytes } from 'node:crypto';
import { DataKey } from './data-key.js';

const key = new DataKey(Buffer.alloc(32, 7));
const long = 'Zürich 🚚 '.repeat(10_000);

async function compressed(text: string) {
  const sealed = key.seal('a', text);
  await sealed.compress();
  return sealed;
}

describe('a large text', () => {
  it('is stored in fewer bytes, and opens to what its digest names', async () => {
    const { sealed, digest, isLarge } = await compressed(long);
    const { salt, text } = key.open('a', sealed);
    expect([isLarge, sealed.length < 1000, text]).toEqual([true, true, long]);
    expect(createHash('sha256').update(salt).update(text).digest('base64url')).toBe(digest);
  });

  it('opens if it does not compress', async () => {
    const noise = randomBytes(200_000).toString('base64');
    expect(key.open('a', (await compressed(noise)).sealed).text).toBe(noise);
  });

  it('keeps its bytes once they have been read, as an append that is tried again needs', async () => {
    const early = key.seal('a', long);
    const compressing = early.compress();
    for (const one of [early, await compressed(long)]) {
      const bytes = Buffer.from(one.sealed);
      await Promise.all([compressing, one.compress()]);
      expect(one.sealed.equals(bytes)).toBe(true);
      expect(key.open('a', bytes).text).toBe(long);
    }
  });

  it('does not open once its format or its name is changed', async () => {
    const [short, whole] = [(await compressed(long)).sealed, key.seal('a', long).sealed];
    expect(() => key.open('b', short)).toThrow('authenticate');
    [short[0], whole[0]] = [whole[0]!, short[0]!];
    for (const bytes of [short, whole]) expect(() => key.open('a', bytes)).toThrow('authenticate');
  });

  it('opens as format version 1 stored it', () => {
    const stored =
      'AqKZzwMFpPccuhP30J1AMjLqW9Wf+AIBD2jlW9SbWqY7k/tlYbltHqbGcs2Dvpa7mVte1YUWlkdp1zrontKtA5YZDAE2DKjsLImcjFnaIcfuEQhNnahVBLdMAeWPr/WIWBV4gCa1ixqqPGq+BPtOgtTnm8vzJ15/qQcxychJYByjC9A0w1YWkKoRarQo1upOaa5F44BZvJsCk6dvJSlGAVVYUcVxEXyvpVPiDwcrGKAFAO2bfHst/DNGIt2zWGVR';
    expect(key.open('a', Buffer.from(stored, 'base64')).text).toBe(long);
  });
});
