interface Line {
  running: number;
  waiting: (() => void)[];
}

/**
 * Shares a few places between parties. A party gets one only while it holds fewer than are free,
 * so the slowest holds half at most, and a newcomer finds one.
 */
export class FairQueue {
  private free: number;
  private readonly lines = new Map<string, Line>();

  constructor(places: number) {
    this.free = places;
  }

  hasRoomFor(party: string): boolean {
    return (this.lines.get(party)?.running ?? 0) < this.free;
  }

  async run<T>(party: string, work: () => Promise<T>): Promise<T> {
    const line = this.lines.get(party) ?? { running: 0, waiting: [] };
    this.lines.set(party, line);
    if (line.running < this.free) this.take(line);
    else await new Promise<void>((start) => line.waiting.push(start));
    try {
      return await work();
    } finally {
      line.running--;
      this.free++;
      // To the back, so that parties who hold as many take turns.
      this.lines.delete(party);
      if (line.running > 0 || line.waiting.length > 0) this.lines.set(party, line);
      this.startNext();
    }
  }

  private take(line: Line): void {
    line.running++;
    this.free--;
  }

  private startNext(): void {
    for (;;) {
      let next: Line | undefined;
      for (const line of this.lines.values())
        if (line.waiting.length > 0 && line.running < (next?.running ?? this.free)) next = line;
      if (!next) return;
      this.take(next);
      next.waiting.shift()!();
    }
  }
}
