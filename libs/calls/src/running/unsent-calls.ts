import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

/**
 * Calls whose append failed on this node. One may be in the log as started all the same, and nobody
 * need ask the vendor what became of it. One that is forgotten here ends as `outcome_unknown`.
 */
@Injectable()
export class UnsentCalls extends LRUCache<string, true> {
  constructor() {
    super({ maxSize: 100_000, sizeCalculation: () => 1 });
  }
}
