import { Argument, type Command } from 'commander';
import { MCP_CLIENTS, snippetFor, type McpClient, type Schemas } from '#client';
import { findAgent, openClient, serverUrl } from '../remote/index.js';
import { addCommand, show, tell, type JsonOption } from '../terminal/index.js';
import { tellOfExpiry } from './keys.js';

type Options = JsonOption & { issueKey?: string; outlastToken?: boolean };

export function addSnippetCommand(program: Command): void {
  addCommand(program, 'snippet', 'print the settings that point an MCP client at an agent')
    .addArgument(new Argument('<client>', 'which client').choices(MCP_CLIENTS))
    .option('--issue-key <agent>', 'issue a new key for this agent, and put it in the snippet')
    .option('--outlast-token', 'keep that key working after your API token expires')
    .action(async (mcpClient: McpClient, options: Options) => {
      const { issueKey: agent, outlastToken } = options;
      const key = agent && (await issueKey(agent, { name: mcpClient, outlastToken }));
      const snippet = snippetFor(mcpClient, { url: serverUrl(), key: key || undefined });
      if (!options.json) tell(`For ${snippet.title}, add this to ${snippet.file}.`, snippet.note);
      await show(options, snippet, () => snippet.text.split('\n'));
    });
}

async function issueKey(agent: string, body: Schemas['KeyInput']): Promise<string> {
  const client = openClient();
  const { id } = await findAgent(client, agent);
  const issued = await client.issueKey({ id, body });
  tellOfExpiry(issued);
  return issued.key;
}
