import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  hash,
  randomFillSync,
  type KeyObject,
} from 'node:crypto';

const FORMAT = 1;
const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const IV_BYTES = 12;
const TAG_BYTES = 16;
const HEADER_BYTES = 1 + NONCE_BYTES + IV_BYTES;
const SALT_BYTES = 16;
/** Random IVs are safe for 2^32 messages under one key, which a busy node seals in days. */
const SEALS_PER_SUBKEY = 2 ** 24;

export class Sealed {
  private bytes?: Buffer;

  constructor(
    readonly id: string,
    /** SHA-256 of a salt and the text. The salt is sealed with the text, and erased with it. */
    readonly digest: string,
    readonly size: number,
    private readonly encrypt: () => Buffer,
  ) {}

  /** Made on first use, so a batch of appends is encrypted in one go, while the cipher is in cache. */
  get sealed(): Buffer {
    return (this.bytes ??= this.encrypt());
  }
}

/** Seals as: format, the subkey's nonce, IV, the ciphertext of salt and text, and the tag. */
export class DataKey {
  private readonly nonce = Buffer.alloc(NONCE_BYTES);
  private subkey?: KeyObject;
  private seals = 0;
  /** What is opened together was mostly sealed under one subkey, and deriving it costs half an opening. */
  private lastOpened?: { nonce: Buffer; subkey: KeyObject };

  constructor(private readonly key: Buffer) {}

  /** The result opens only under the same `name`, so stored values cannot be swapped. */
  seal(name: string, text: string): Sealed {
    const textAt = HEADER_BYTES + SALT_BYTES;
    const bytes = Buffer.allocUnsafe(textAt + Buffer.byteLength(text) + TAG_BYTES);
    // The IV and the salt.
    takeRandom(bytes, 1 + NONCE_BYTES, IV_BYTES + SALT_BYTES);
    bytes.write(text, textAt);
    const plain = bytes.subarray(HEADER_BYTES, -TAG_BYTES);
    const digest = hash('sha256', plain, 'base64url');
    return new Sealed(name, digest, bytes.length, () => this.encrypt(name, bytes, plain));
  }

  /** Throws if the key or name is wrong, or the bytes were changed. */
  open(name: string, sealed: Buffer): { salt: Buffer; text: string } {
    const nonce = sealed.subarray(1, 1 + NONCE_BYTES);
    if (!this.lastOpened?.nonce.equals(nonce))
      this.lastOpened = { nonce: Buffer.from(nonce), subkey: this.subkeyFor(nonce) };
    const { subkey } = this.lastOpened;
    const decipher = createDecipheriv(CIPHER, subkey, ivOf(sealed), { authTagLength: TAG_BYTES })
      .setAAD(Buffer.from(name))
      .setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = decipher.update(sealed.subarray(HEADER_BYTES, -TAG_BYTES));
    decipher.final();
    return { salt: plain.subarray(0, SALT_BYTES), text: plain.toString('utf8', SALT_BYTES) };
  }

  /** In place: `plain` is the middle of `sealed`. */
  private encrypt(name: string, sealed: Buffer, plain: Buffer): Buffer {
    if (!this.subkey || ++this.seals >= SEALS_PER_SUBKEY) {
      this.subkey = this.subkeyFor(randomFillSync(this.nonce));
      this.seals = 0;
    }
    sealed[0] = FORMAT;
    sealed.set(this.nonce, 1);
    const cipher = createCipheriv(CIPHER, this.subkey, ivOf(sealed)).setAAD(Buffer.from(name));
    plain.set(cipher.update(plain));
    cipher.final();
    sealed.set(cipher.getAuthTag(), HEADER_BYTES + plain.length);
    return sealed;
  }

  private subkeyFor(nonce: Buffer): KeyObject {
    return createSecretKey(createHmac('sha256', this.key).update(nonce).digest());
  }
}

function ivOf(sealed: Buffer): Buffer {
  return sealed.subarray(1 + NONCE_BYTES, HEADER_BYTES);
}

// One call of the generator costs as much as a whole seal, so bytes are drawn ahead.
const random = Buffer.alloc(8192);
let randomUsed = random.length;

function takeRandom(target: Buffer, offset: number, length: number): void {
  if (randomUsed + length > random.length) {
    randomFillSync(random);
    randomUsed = 0;
  }
  for (let index = 0; index < length; index++) target[offset + index] = random[randomUsed++]!;
}
