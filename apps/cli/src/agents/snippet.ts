import { Argument, type Command } from 'commander';
import { MCP_CLIENTS, snippetFor, type McpClient } from '#client';
import { findAgent, openClient, serverUrl } from '../remote/index.js';
import { addCommand, show, tell, type JsonOption } from '../terminal/index.js';
import { tellOfExpiry } from './keys.js';

export function addSnippetCommand(program: Command): void {
  addCommand(program, 'snippet', 'print the settings that point an MCP client at an agent')
    .addArgument(new Argument('<client>', 'which client').choices(MCP_CLIENTS))
    .option('--issue-key <agent>', 'issue a new key for this agent, and put it in the snippet')
    .action(async (mcpClient: McpClient, options: JsonOption & { issueKey?: string }) => {
      const key = options.issueKey && (await issueKey(options.issueKey, mcpClient));
      const snippet = snippetFor(mcpClient, { url: serverUrl(), key: key || undefined });
      if (!options.json) tell(`For ${snippet.title}, add this to ${snippet.file}.`, snippet.note);
      await show(options, snippet, () => snippet.text.split('\n'));
    });
}

async function issueKey(agent: string, name: string): Promise<string> {
  const client = openClient();
  const { id } = await findAgent(client, agent);
  const issued = await client.issueKey({ id, body: { name } });
  tellOfExpiry(issued);
  return issued.key;
}
