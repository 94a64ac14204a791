import { Option, type Command } from 'commander';
import type { Store } from '#event-log';

export function addLogCommands(program: Command): void {
  program
    .command('log')
    .description('move the log between PostgreSQL and EventStoreDB')
    .command('copy')
    .description('copy the log to a store and make that its home; safe to interrupt')
    .addOption(
      new Option('--to <store>', 'where the log is to live')
        .choices(['eventstore', 'postgres'])
        .makeOptionMandatory(),
    )
    .action(async ({ to }: { to: Store }) => (await import('./copy.js')).copy(to));
}
