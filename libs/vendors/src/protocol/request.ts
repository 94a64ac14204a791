import type { JsonObject } from '#policy';
import { VendorFailure } from '../types.js';
import type { Message } from './messages.js';
import { STATELESS_META } from './versions.js';

/** What to ask of a vendor, whatever the session that carries it. */
export interface Question {
  method: string;
  /** The members of `params` and of its `_meta`, as JSON text without the braces. */
  params?: string;
  meta?: string;
  traceparent?: string;
  /** Names and values that mirror the body, for HTTP in the stateless generation. */
  mirror?(): string[];
  mayStillGo?(): boolean;
  progressed?(params: JsonObject): void;
}

let lastId = 0;

/** One sending of a question. */
export class Request {
  readonly id = ++lastId;
  readonly answer: Promise<Message>;
  /** True from the first byte sent, unless the vendor then shows that it did not run it. */
  mayHaveRun = false;
  settled = false;
  release?: (abandoned: boolean) => void;
  private resolve!: (message: Message) => void;
  private reject!: (failure: unknown) => void;

  constructor(readonly question: Question) {
    this.answer = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
  }

  get isHandshake(): boolean {
    return this.question.method === 'initialize' || this.question.method === 'server/discover';
  }

  /**
   * For the transport, to free what it holds. `abandoned` asks it to stop the vendor too. A method,
   * as V8 keeps a function that is assigned to a property, and all it holds, until a full collection.
   */
  onRelease(release: (abandoned: boolean) => void): void {
    this.release = release;
  }

  /** The id doubles as the progress token. */
  text(stateless: boolean): string {
    const { question, id } = this;
    let meta = question.meta ?? '';
    if (question.progressed) meta = joined(meta, `"progressToken":${id}`);
    if (stateless) meta = joined(meta, STATELESS_META);
    const params = joined(question.params ?? '', meta && `"_meta":{${meta}}`);
    return `{"jsonrpc":"2.0","id":${id},"method":"${question.method}","params":{${params}}}`;
  }

  /** Some vendors give a numeric id back as a string. */
  hasId(id: unknown): boolean {
    return id === this.id || id === String(this.id);
  }

  /** A transport asks this with the line open, and on a yes writes at once. */
  depart(): boolean {
    if (this.question.mayStillGo?.() !== false) return (this.mayHaveRun = true);
    const why = 'The call was not sent, because its node had stalled. Make it again.';
    this.failCleanly(new VendorFailure('cancelled', why));
    return false;
  }

  succeed(message: Message): void {
    if (this.settle(false)) this.resolve(message);
  }

  fail(failure: unknown): void {
    if (this.settle(false)) this.reject(failure);
  }

  /** Fails as a request that the vendor did not run, or that it says has failed. */
  failCleanly(failure: unknown): void {
    if (this.settled) return;
    this.mayHaveRun = false;
    this.fail(failure);
  }

  abandon(failure: unknown): void {
    if (this.settle(true)) this.reject(failure);
  }

  private settle(abandoned: boolean): boolean {
    if (this.settled) return false;
    this.settled = true;
    this.release?.(abandoned);
    return true;
  }
}

function joined(first: string, second: string): string {
  return first && second ? `${first},${second}` : first || second;
}
