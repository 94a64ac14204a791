import { InvalidArgumentError, Option, program } from 'commander';

/** Each flag with its meaning, its default, and its value under `--smoke`. */
const numbers = [
  ['--warmup-seconds', 'for each runner in a row of the peer table', 15, 0.3],
  ['--brief-warmup-seconds', 'for all else, which starts warm or has no target', 2, 0.2],
  ['--turn-seconds', 'the length of a turn', 3, 0.3],
  ['--turns', 'the median one is reported', 3, 1],
  ['--wide-turns', 'the same for the wide scenarios', 1, 1],
  ['--calls', 'the past calls of a long log', 1_000_000, 2000],
  ['--agents', 'the agents of a large workspace', 1000, 40],
  ['--tools', 'the tools of a large workspace', 20_000, 400],
  ['--waiting', 'the calls of a long queue', 10_000, 200],
  ['--in-flight', 'the clients of slow and crowd', 1000, 40],
  ['--workspaces', 'the workspaces that call at once', 100, 3],
];

function positive(text) {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

export function readOptions(measurements, runners) {
  const someOf = (flags, description, names) =>
    new Option(flags, description).choices(names).default(names, 'all');
  program
    .name('npm run bench --')
    .addOption(someOf('--only <names...>', 'rows and scenarios', measurements))
    .addOption(someOf('--runners <names...>', 'who runs the rows', runners))
    .option('--catalogs <folder>', 'real tools, as JSON files of the form { "tools": [...] }');
  const smoke = new Option('--smoke', 'tiny sizes, which show only that the benchmark works');
  for (const [flag, description, usual, tiny] of numbers) {
    const option = new Option(`${flag} <n>`, description).argParser(positive).default(usual);
    program.addOption(option);
    smoke.implies({ [option.attributeName()]: tiny });
  }
  return program
    .addOption(smoke)
    .addHelpText('after', '\nBENCH_NODE_FLAGS gives Countersign node flags, such as --cpu-prof.')
    .parse()
    .opts();
}
