import { needsBrowser } from '#connections';
import { known, type Connection, type PolicyCommand } from '#policy';
import { newId } from '#runtime';
import { plain } from '../format/names.js';
import type { Configuration, WantedConnection } from '../format/schema.js';
import type { Server } from '../format/servers.js';
import { sharedConnections } from '../survey.js';
import { looser, neutral, stricter, type Draft, type Subject } from './draft.js';
import { draftTools } from './tools.js';

/** What came of storing an account, for a new connection or a new sign-in. */
export interface Stored {
  commands: PolicyCommand[];
  /** A person must sign in before the server lists anything. */
  awaitsSignIn: boolean;
  /** Why a new connection's tools could not be listed. */
  failure?: string;
}

/** The connections that grants may name, by slug. One with a mistake of its own is null. */
export type Connections = Map<string, Connection | null>;

/** A plan dials nobody, so with nothing `stored` it takes the file's word for a new server. */
export async function draftConnections(
  draft: Draft,
  configuration: Configuration,
  servers: Map<string, Server>,
  stored?: Map<string, Stored>,
): Promise<Connections> {
  const connections: Connections = new Map();
  for (const connection of sharedConnections(draft.workspace)) {
    const { id, slug } = connection;
    const isWanted = configuration.connections.has(slug);
    const removal = stricter('remove it, with its credentials and grants');
    if (!isWanted)
      draft.prune(`connection ${slug}`, { type: 'RemoveConnection', connection: id }, removal);
    if (isWanted || !draft.prunes) connections.set(slug, connection);
  }

  const granted = grantedNames(configuration);
  for (const [slug, wanted] of configuration.connections) {
    await draft.pace();
    const subject = { path: ['connections', slug], name: `connection ${slug}` };
    const server = known(servers.get(slug));
    const named = new Set([...wanted.tools.keys(), ...(granted.get(slug) ?? [])]);
    const existing = connections.get(slug) ?? undefined;
    const account = stored?.get(slug) ?? imagined(server, wanted, named, existing);
    const connection = existing ?? create(draft, subject, server, account, named.size > 0);
    connections.set(slug, connection ?? null);
    if (!connection) continue;
    if (existing && server.needsAccount)
      for (const [index, command] of account.commands.entries())
        draft.try(subject, command, ...(index === 0 ? [neutral('change its sign-in')] : []));
    if (existing) draftSettings(draft, subject, existing, server);
    if (connection.tools.size > 0) draftTools(draft, subject, connection, wanted);
    else if (named.size > 0)
      draft.notes.push(
        `${slug} has listed no tools yet, so its confirmations and named grants are left for later. Sign in to it, then apply again.`,
      );
  }
  return connections;
}

function create(
  draft: Draft,
  subject: Subject,
  { input }: Server,
  { commands, awaitsSignIn, failure }: Stored,
  namesTools: boolean,
): Connection | undefined {
  if (failure && namesTools && !awaitsSignIn) {
    draft.mistakes.add(subject.path, `Its tools cannot be listed. ${failure}`, 'listing_failed');
    return undefined;
  }
  const isMade = commands.every((command, index) =>
    draft.try(subject, command, ...(index === 0 ? [neutral(`connect it as "${input.name}"`)] : [])),
  );
  const [first] = commands;
  if (!isMade || first?.type !== 'CreateConnection') return undefined;
  return draft.workspace.connections.get(first.connection);
}

function imagined(
  { input, auth, needsAccount }: Server,
  { tools }: WantedConnection,
  named: Set<string>,
  existing?: Connection,
): Stored {
  const awaitsSignIn = needsBrowser(auth);
  const signIn = { accountId: newId(), authType: auth.type };
  if (existing) {
    const change = { type: 'ChangeConnection', connection: existing.id, signIn } as const;
    return { commands: needsAccount ? [change] : [], awaitsSignIn };
  }
  const connection = newId();
  const found = [...(awaitsSignIn ? [] : named)].map((name) => {
    return { name, fingerprint: tools.get(name)?.fingerprint ?? '', destructive: false };
  });
  const commands: PolicyCommand[] = [
    { type: 'CreateConnection', connection, ...input, ...signIn },
    { type: 'RecordListing', connection, tools: found, setAside: [], asked: true },
  ];
  return { commands, awaitsSignIn };
}

function draftSettings(
  draft: Draft,
  subject: Subject,
  { id, name: today }: Connection,
  { input }: Server,
): void {
  const { name, grantableBy, guardrail, openToAssistants } = input;
  const settings = [
    [{ name: plain(name) === plain(today) ? today : name }, neutral(`rename it "${name}"`)],
    [
      { grantableBy },
      grantableBy === 'admins'
        ? stricter('let only admins grant it')
        : looser('let members grant it', 'now'),
    ],
    [
      { guardrail },
      guardrail === 'ask'
        ? stricter('ask members before each call')
        : looser('stop asking members before each call', 'now'),
    ],
    [
      { openToAssistants },
      openToAssistants
        ? looser('open it to assistants', 'now')
        : stricter('close it to assistants'),
    ],
  ] as const;
  for (const [setting, change] of settings)
    draft.try(subject, { type: 'ChangeConnection', connection: id, ...setting }, change);
}

function grantedNames({ agents }: Configuration): Map<string, Set<string>> {
  const names = new Map<string, Set<string>>();
  for (const { connection, tools, except } of agents.flatMap(({ grants }) => grants)) {
    const named = names.get(connection) ?? new Set();
    for (const name of tools === 'all' ? except : tools) named.add(name);
    names.set(connection, named);
  }
  return names;
}
