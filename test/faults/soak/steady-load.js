import { setTimeout as sleep } from 'node:timers/promises';
import { heldCalls, rows, stampOf } from '../../bench/rows.js';

const CLIENTS_OF_EACH = 16;

/** Full load: each client sends its next call as soon as the last is answered, and checks it. */
export class SteadyLoad {
  answered = 0;
  failures = [];
  #clients = [];

  /** Lookups, writes that run at once, and one client whose writes are approved for the worker. */
  async start(countersign) {
    const { api, connection, prefix } = countersign;
    const agent = await api.publishAgent(connection, { name: 'reviewed', waitSeconds: 0 });
    const approved = async (session) =>
      api.post(`/calls/${stampOf(await heldCalls.send(session, prefix)).id}/approve`);
    this.#add(await countersign.as('reviewed', agent).openSession(), approved);
    for (const row of [rows.small, rows.write])
      for (let n = 0; n < CLIENTS_OF_EACH; n++)
        this.#add(await countersign.openSession(row), (session) => row.send(session, prefix));
  }

  async stop() {
    this.isStopped = true;
    await Promise.all(this.#clients);
  }

  #add(session, send) {
    const repeat = async () => {
      while (!this.isStopped)
        try {
          await send(session);
          this.answered++;
        } catch (error) {
          this.failures.push(error.message);
          await sleep(1000);
        }
      await session.close();
    };
    this.#clients.push(repeat());
  }
}
