import type { Command } from 'commander';
import type { JsonOption } from '../terminal/index.js';

export function addOperatingCommands(program: Command): void {
  program
    .command('doctor')
    .description('check the settings, database, log, keys and queue; exit 1 if one fails')
    .option('--json', 'print the findings as JSON')
    .action(async (options: JsonOption) => (await import('./doctor.js')).doctor(options));
  program
    .command('backup')
    .description('write the database and its keys to one file, while nodes run or not')
    .argument('<file>', 'where to write it, or - for standard output')
    .option('--no-keys', "leave out the data folder's master key; one in a setting always is")
    .action(async (file: string, options: { keys: boolean }) =>
      (await import('./backup.js')).backUpTo(file, options),
    );
  program
    .command('restore')
    .description('fill an empty database from a backup, and stop every workspace')
    .argument('<file>', 'the backup, or - for standard input')
    .action(async (file: string) => (await import('./backup.js')).restoreFrom(file));
  program
    .command('after-restore')
    .description('stop every workspace of a database that you restored with other tools')
    .action(async () => (await import('./backup.js')).afterRestore());
}
