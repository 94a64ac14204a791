#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addAuditCommands } from './audit/commands.js';
import { addConfigCommands } from './config/commands.js';
import { addDailyCommands } from './daily.js';
import { addLogCommands } from './log/commands.js';
import { addOperatingCommands } from './operating/commands.js';
import { addPeopleCommands } from './people/commands.js';
import { addServerCommands } from './server/commands.js';
import { reportFailure, tell, type JsonOption } from './terminal/index.js';

const { version } = createRequire(import.meta.url)('#package') as { version: string };

const EPILOGUE = `
Commands reach the server at COUNTERSIGN_URL (default http://127.0.0.1:4700) with the API token in
COUNTERSIGN_TOKEN. They take names wherever they take ids, and --json prints for programs.

Exit codes: 0 done, 1 invalid or declined, 4 not allowed, 5 not found, 6 conflict, 7 unavailable.`;

/** The first page of help has too many commands to give each one's arguments. */
function termOf(command: Command): string {
  const usage = command.parent?.parent ? command.usage().replace('[options]', '').trim() : '';
  return `${command.name()} ${usage}`.trim();
}

// A command that needs anything heavy imports it when it runs, so that the others start quickly.
const program = new Command('countersign')
  .description('A gateway between AI agents and MCP servers that holds risky calls for a person.')
  .version(version)
  .configureOutput({ outputError: (text) => tell(...text.trimEnd().split('\n')) })
  .configureHelp({ subcommandTerm: termOf })
  .showHelpAfterError('Run with --help to see what it takes.')
  .addHelpText('after', EPILOGUE);
program.commandsGroup('Running:');
addServerCommands(program);
addOperatingCommands(program);
addDailyCommands(program);
program.commandsGroup('Administration:');
addConfigCommands(program);
addPeopleCommands(program);
addAuditCommands(program);
addLogCommands(program);
program.helpCommand(true);

let options: JsonOption = {};
program.hook('preAction', (_program, command) => {
  options = command.opts();
});

try {
  await program.parseAsync();
} catch (error) {
  process.exit(reportFailure(error, options));
}
