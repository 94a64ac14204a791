import { createHash } from 'node:crypto';

/** Seeded choices. Each `purpose` has a sequence of its own, which no other's timing disturbs. */
export class Random {
  #drawn = 0;

  constructor(seed, purpose) {
    this.name = `${seed}/${purpose}`;
  }

  between(low, high) {
    const bytes = createHash('sha256').update(`${this.name}/${this.#drawn++}`).digest();
    return low + ((high - low) * bytes.readUInt32BE()) / 2 ** 32;
  }

  chance(share) {
    return this.between(0, 1) < share;
  }

  pick(items) {
    return items[Math.floor(this.between(0, items.length))];
  }

  shuffled(items) {
    const places = items.map((item) => ({ item, place: this.between(0, 1) }));
    return places.toSorted((a, b) => a.place - b.place).map(({ item }) => item);
  }
}
