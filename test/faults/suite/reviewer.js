const PATIENCE_MS = 5000;

/** The people who decide held calls and settle unknown ones, and their record of doing so. */
export class Reviewer {
  /** `{ id, verdict, beganAt }`, and `acknowledgedAt` once a gateway has said that it took it. */
  verdicts = [];
  #inHand = new Set();

  constructor(balancer, vendor, random) {
    Object.assign(this, { balancer, vendor, random });
  }

  review(id) {
    return this.#give(id, this.random.chance(0.9) ? 'approve' : 'deny', {});
  }

  /** Takes up what the lists show, which includes calls whose agents never heard of them. */
  async lookRound() {
    // A person would ask the vendor what became of the call.
    const settle = (id) =>
      this.#give(id, 'resolve', { outcome: this.vendor.ranIds.has(id) ? 'succeeded' : 'failed' });
    await Promise.all([
      this.#forEach('waiting', (id) => this.review(id)),
      this.#forEach('outcome_unknown', settle),
    ]);
  }

  async #forEach(status, act) {
    const path = `/v1/calls?status=${status}&limit=100`;
    const reply = await this.balancer.send({ method: 'GET', path, timeoutMs: PATIENCE_MS });
    await Promise.all(reply?.body.items?.map(({ id }) => act(id)) ?? []);
  }

  async #give(id, verdict, body) {
    if (this.#inHand.has(id)) return;
    this.#inHand.add(id);
    const given = { id, verdict, beganAt: Date.now() };
    this.verdicts.push(given);
    const path = `/v1/calls/${id}/${verdict}`;
    const { status } = await this.balancer.insist({ path, body, timeoutMs: PATIENCE_MS });
    if (status < 300) given.acknowledgedAt = Date.now();
    this.#inHand.delete(id);
  }
}
