import { spawn, type ChildProcessByStdio } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { LARGE_RESULT_BYTES, type Intake, type ResultBudget } from '#admission';
import { onOneLine } from '#json';
import { ChannelSession } from '../protocol/channel-session.js';
import type { Request } from '../protocol/request.js';
import type { SessionHost } from '../protocol/session.js';
import { dropped, Setback, stopping, tooManyBytes } from '../protocol/setback.js';
import { VendorFailure } from '../types.js';
import { environmentOf, type LocalEndpoint } from './stdio-rules.js';

const NEWLINE = 0x0a;
const TERMINATE_AFTER_MS = 500;
const KILL_AFTER_MS = 2500;
/** How long the last output of a process that has exited may take to arrive. */
const DRAIN_MS = 500;

/** A local server: one process, with one message a line. */
export class StdioSession extends ChannelSession {
  readonly transport = 'stdio';
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private readonly gone: Promise<void>;
  private line: Buffer[] = [];
  private lineBytes = 0;
  private intake?: Intake;

  constructor(
    host: SessionHost,
    endpoint: LocalEndpoint,
    private readonly results: ResultBudget,
  ) {
    super(host);
    // Its own process group, so that whatever a launcher such as npx starts can be stopped too.
    // Its error output may hold its secrets, so that stays out of our log.
    const child = spawn(endpoint.command, endpoint.args, {
      env: environmentOf(endpoint),
      stdio: ['pipe', 'pipe', 'ignore'],
      detached: true,
    });
    this.child = child;
    child.stdin.on('error', () => void this.close(dropped()));
    child.stdout.on('data', (chunk: Buffer) => this.read(chunk));
    child.on('error', () => this.lose(notStarted()));
    child.on('exit', () => {
      this.open = false;
      this.signal('SIGKILL');
      setTimeout(() => child.stdout.destroy(), DRAIN_MS).unref();
    });
    this.gone = new Promise((resolve) =>
      child.on('close', (code, signal) => {
        const message = `The local server stopped (${signal ?? `exit code ${code}`}) before it answered.`;
        this.lose(new Setback('vendor_unreachable', message, { passing: true }));
        this.forgetLine();
        resolve();
      }),
    );
  }

  tell(text: string): Promise<void> {
    if (!this.open) return Promise.resolve();
    return new Promise((resolve) => this.child.stdin.write(`${text}\n`, () => resolve()));
  }

  async close(failure: VendorFailure = stopping()): Promise<void> {
    if (this.child.pid !== undefined) this.lose(failure);
    this.child.stdin.end();
    const timers = [
      setTimeout(() => this.signal('SIGTERM'), TERMINATE_AFTER_MS),
      setTimeout(() => this.signal('SIGKILL'), KILL_AFTER_MS),
    ];
    await this.gone;
    timers.forEach(clearTimeout);
  }

  protected write(request: Request): void {
    // A process that could not start has no pid, and reports that in a moment.
    if (this.child.pid === undefined) return;
    const { stdin } = this.child;
    // Queued writes fail together, even those that got through, so only a lone one proves anything.
    const isAlone = stdin.writableLength === 0;
    if (!request.depart()) return;
    stdin.write(`${onOneLine(request.text(this.stateless))}\n`, (error) => {
      if (error && isAlone) request.mayHaveRun = false;
    });
  }

  private read(chunk: Buffer): void {
    const { maxResultBytes } = this.host.settings;
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      this.lineBytes += end - start;
      if (this.lineBytes > maxResultBytes) {
        this.child.stdout.destroy();
        return void this.close(tooManyBytes(maxResultBytes));
      }
      this.line.push(chunk.subarray(start, end));
      if (newline < 0) return this.charge();
      const text = Buffer.concat(this.line).toString();
      this.forgetLine();
      start = end + 1;
      this.receive(text);
    }
  }

  /** Past the node's budget, the rest of a large line waits in the pipe. */
  private charge(): void {
    // A process that has exited has only moments for its last output.
    if (this.lineBytes <= LARGE_RESULT_BYTES || !this.open) return;
    this.intake ??= this.results.open(`process ${this.child.pid}`, this.child.stdout);
    this.results.grow(this.intake, this.lineBytes);
  }

  private forgetLine(): void {
    if (this.intake) this.results.close(this.intake);
    this.intake = undefined;
    this.line = [];
    this.lineBytes = 0;
  }

  private signal(signal: NodeJS.Signals): void {
    try {
      if (this.child.pid !== undefined) process.kill(-this.child.pid, signal);
    } catch {
      // The whole group has already exited.
    }
  }
}

function notStarted(): VendorFailure {
  return new VendorFailure(
    'vendor_unreachable',
    'The local server could not be started. Check that its command is installed, or give its full path.',
  );
}
