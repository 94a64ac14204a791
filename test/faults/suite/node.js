import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { Api } from '../../support/api.js';

/** A gateway or a worker, with its own wires to the database and to Redis. */
export class Node {
  /** Clients send to it. They cannot tell that it is paused. */
  isUp = false;
  /** How often it ended while running, with no signal from the run. */
  exits = 0;

  constructor({ name, command, args, settings, wires, logFile }) {
    Object.assign(this, { name, command, args, settings, wires, logFile });
    this.isGateway = args[0] === 'serve';
  }

  async start() {
    if (this.isRetired) return;
    const given = Object.entries({ PORT: 0, ...this.settings });
    const env = Object.fromEntries(given.map(([name, value]) => [`COUNTERSIGN_${name}`, value]));
    const child = spawn(process.execPath, [this.command, ...this.args], { env });
    this.child = child;
    const log = createWriteStream(this.logFile, { flags: 'a' });
    for (const output of [child.stdout, child.stderr]) output.pipe(log, { end: false });
    this.closed = once(child, 'close').then(() => {
      if (this.isUp) this.exits++;
      this.isUp = false;
      return new Promise((resolve) => log.end(resolve));
    });
    const said = await new Promise((resolve, reject) => {
      let text = '';
      const hear = (chunk) => {
        if (!/ is running/.test((text += chunk))) return;
        child.stdout.off('data', hear);
        resolve(text);
      };
      child.stdout.on('data', hear);
      void this.closed.then(() => reject(new Error(`${this.name} did not start.`)));
    });
    this.url = /running at (\S+)/.exec(said)?.[1];
    this.owner = new Api(this.url, this.settings.OWNER_TOKEN);
    this.isUp = true;
  }

  async kill() {
    this.isUp = false;
    this.child?.kill('SIGKILL');
    await this.closed;
  }

  async retire() {
    this.isRetired = true;
    await this.kill();
    for (const wire of Object.values(this.wires)) wire.close();
  }
}
