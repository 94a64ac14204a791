import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** PostgreSQL's ReadyForQuery outside a transaction: whatever came before it has committed. */
const COMMITTED = Buffer.from('Z\0\0\0\x05I', 'latin1');
/** In the name of the statement that writes to the log. */
const APPEND = 'append';

/** A TCP proxy between one node and one server, which can be made to fail. */
export class Wire {
  #lines = new Set();
  #isSilent = false;
  #trap;

  /** `target` is what `net.connect` takes. */
  static async to(target) {
    const wire = new Wire();
    wire.server = createServer({ noDelay: true }, (near) => wire.#join(near, target));
    await once(wire.server.listen(0, '127.0.0.1'), 'listening');
    wire.port = wire.server.address().port;
    return wire;
  }

  get connections() {
    return this.#lines.size;
  }

  /** Resets every open connection. */
  cut() {
    for (const { near, far } of this.#lines) {
      near.resetAndDestroy();
      far.destroy();
    }
    this.#lines.clear();
  }

  /** Connections that are open now, or are opened before `mend`, never carry or close again. */
  silence() {
    this.#isSilent = true;
    for (const line of this.#lines) line.isDead = true;
  }

  mend() {
    this.#isSilent = false;
  }

  /**
   * Breaks the connection of the next write to the log: with `reply` once it has committed, and
   * with `request` before the database has it. Resolves with whether one came in time.
   */
  lose(part, withinMs) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, withinMs, false);
      this.#trap = { part, sprung: () => resolve(true, clearTimeout(timer)) };
    }).finally(() => (this.#trap = undefined));
  }

  close() {
    this.cut();
    this.server.close();
  }

  #join(near, target) {
    const far = connect({ ...target, noDelay: true });
    const line = { near, far, isDead: this.#isSilent };
    let trap;
    const spring = () => {
      trap.sprung();
      near.destroy();
    };
    this.#lines.add(line);
    near.on('data', (bytes) => {
      if (line.isDead) return;
      if (this.#trap && bytes.includes(APPEND)) [trap, this.#trap] = [this.#trap, undefined];
      if (trap?.part === 'request') spring();
      else far.write(bytes);
    });
    far.on('data', (bytes) => {
      if (line.isDead) return;
      if (!trap) near.write(bytes);
      else if (bytes.includes(COMMITTED)) spring();
    });
    for (const [one, other] of [
      [near, far],
      [far, near],
    ])
      one
        .on('error', () => undefined)
        .on('close', () => {
          if (other.destroyed) this.#lines.delete(line);
          else if (!line.isDead) other.destroySoon();
        });
  }
}

/** A wire to the database at `url`, which is on a Unix socket, and the address that goes through it. */
export async function wireTo(url) {
  const through = new URL(url);
  const folder = through.searchParams.get('host');
  const wire = await Wire.to({ path: `${folder}/.s.PGSQL.${through.port}` });
  through.searchParams.delete('host');
  through.host = `127.0.0.1:${wire.port}`;
  return { wire, url: through.href };
}
