import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  hash,
  randomFillSync,
  type KeyObject,
} from 'node:crypto';
import { promisify } from 'node:util';
import { brotliCompress, brotliDecompressSync, constants } from 'node:zlib';

const PLAIN = 1;
const COMPRESSED = 2;
/** Past this, compressing costs about as much time as it saves the database. */
const LARGE_BYTES = 32 * 1024;
const FASTEST = { chunkSize: 64 * 1024, params: { [constants.BROTLI_PARAM_QUALITY]: 0 } };
const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const IV_BYTES = 12;
const TAG_BYTES = 16;
const HEADER_BYTES = 1 + NONCE_BYTES + IV_BYTES;
const SALT_BYTES = 16;
/** Random IVs are safe for 2^32 messages under one key, which a busy node seals in days. */
const SEALS_PER_SUBKEY = 2 ** 24;

export class Sealed {
  private isEncrypted = false;

  constructor(
    readonly id: string,
    /** SHA-256 of a salt and the text. The salt is sealed with the text, and erased with it. */
    readonly digest: string,
    private bytes: Buffer,
    private readonly encrypt: (name: string, bytes: Buffer) => void,
  ) {}

  get isLarge(): boolean {
    return this.bytes.length > LARGE_BYTES || isCompressed(this.bytes);
  }

  /** Made on first use, so a batch of appends is encrypted in one go, while the cipher is in cache. */
  get sealed(): Buffer {
    if (!this.isEncrypted) this.encrypt(this.id, this.bytes);
    this.isEncrypted = true;
    return this.bytes;
  }

  /** Ciphertext does not compress, so this comes first. It runs on another thread. */
  async compress(): Promise<void> {
    const { bytes } = this;
    if (this.isEncrypted || isCompressed(bytes)) return;
    const short = await promisify(brotliCompress)(middleOf(bytes), FASTEST);
    if (this.isEncrypted) return;
    const parts = [bytes.subarray(0, HEADER_BYTES), short, Buffer.alloc(TAG_BYTES)];
    this.bytes = Buffer.concat(parts).fill(COMPRESSED, 0, 1);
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
    bytes[0] = PLAIN;
    return new Sealed(name, hash('sha256', middleOf(bytes), 'base64url'), bytes, this.encrypt);
  }

  /** Throws if the key or name is wrong, or the bytes were changed. */
  open(name: string, sealed: Buffer): { salt: Buffer; text: string } {
    const nonce = sealed.subarray(1, 1 + NONCE_BYTES);
    if (!this.lastOpened?.nonce.equals(nonce))
      this.lastOpened = { nonce: Buffer.from(nonce), subkey: this.subkeyFor(nonce) };
    const { subkey } = this.lastOpened;
    const decipher = createDecipheriv(CIPHER, subkey, ivOf(sealed), { authTagLength: TAG_BYTES })
      .setAAD(labelOf(name, sealed))
      .setAuthTag(sealed.subarray(-TAG_BYTES));
    const opened = decipher.update(middleOf(sealed));
    decipher.final();
    const plain = isCompressed(sealed) ? brotliDecompressSync(opened) : opened;
    return { salt: plain.subarray(0, SALT_BYTES), text: plain.toString('utf8', SALT_BYTES) };
  }

  /** In place. */
  private readonly encrypt = (name: string, sealed: Buffer): void => {
    if (!this.subkey || ++this.seals >= SEALS_PER_SUBKEY) {
      this.subkey = this.subkeyFor(randomFillSync(this.nonce));
      this.seals = 0;
    }
    sealed.set(this.nonce, 1);
    const cipher = createCipheriv(CIPHER, this.subkey, ivOf(sealed)).setAAD(labelOf(name, sealed));
    const plain = middleOf(sealed);
    plain.set(cipher.update(plain));
    cipher.final();
    sealed.set(cipher.getAuthTag(), HEADER_BYTES + plain.length);
  };

  private subkeyFor(nonce: Buffer): KeyObject {
    return createSecretKey(createHmac('sha256', this.key).update(nonce).digest());
  }
}

/** Such bytes may open to a text of any length, however few they are. */
export function isCompressed(sealed: Buffer): boolean {
  return sealed[0] === COMPRESSED;
}

/** The tag covers the format too, or a changed one would open to other bytes. */
function labelOf(name: string, sealed: Buffer): Buffer {
  return Buffer.from(isCompressed(sealed) ? `${name}\0compressed` : name);
}

function middleOf(sealed: Buffer): Buffer {
  return sealed.subarray(HEADER_BYTES, -TAG_BYTES);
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
