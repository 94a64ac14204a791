import Sequencer from '@jest/test-sequencer';

const SLOW = /console\/(screens|reviewing|journey)|audit\/(keys|rebuild|sealing)|faults\//;
const rankOf = ({ path }) => (SLOW.test(path) ? 0 : path.endsWith('.test.js') ? 1 : 2);

/**
 * With no timings from an earlier run jest goes by file size, and can leave a slow file to run
 * alone at the end. Here the slow ones go first, and the quick unit tests fill the last gaps.
 */
export default class SlowFirst extends Sequencer {
  async sort(tests) {
    return (await super.sort(tests)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}
