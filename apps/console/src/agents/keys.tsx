import { useState, type ReactNode } from 'react';
import type { Schemas } from '#client';
import { api } from '../api/client.js';
import { useAll } from '../api/queries.js';
import { OutlastToken } from '../settings/outlast-token.js';
import { Select, TextField } from '../ui/fields.js';
import { FormButton, RemoveButton, type Values } from '../ui/form.js';
import { Section } from '../ui/page.js';
import { Plain } from '../ui/plain.js';
import { ShownOnce, Snippet } from '../ui/snippet.js';
import { Loaded, Nothing } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { CLIENTS } from './clients.js';

const CLIENT_OPTIONS = Object.fromEntries(Object.keys(CLIENTS).map((name) => [name, name]));

export function Keys({ agent: { id, kind } }: { agent: Schemas['AgentView'] }): ReactNode {
  const keys = useAll('keys', { id });
  const [key, setKey] = useState<string>();
  const [client, setClient] = useState('Claude Code');
  const issue = async (values: Values): Promise<void> => {
    const body = { name: values.optional('name'), outlastToken: values.flag('outlastToken') };
    setKey((await api.issueKey({ id, body })).key);
  };
  const add = (
    <FormButton label="New key" title="New key" submit="Create" run={issue}>
      <TextField label="Name" name="name" placeholder="Where it will be used" />
      {kind === 'agent' && <OutlastToken />}
    </FormButton>
  );
  const choose = (
    <Select
      aria-label="Client"
      options={CLIENT_OPTIONS}
      value={client}
      onChange={({ target }) => setClient(target.value)}
    />
  );
  return (
    <div className="stack loose">
      <Section title="Keys" about="A key opens this agent's tools and nothing else." actions={add}>
        {key && <ShownOnce label="The new key">{key}</ShownOnce>}
        <Loaded query={keys} empty={<Nothing>It has no key yet.</Nothing>}>
          {(rows) => (
            <Table
              rows={rows}
              keyOf={(row) => row.id}
              columns={[
                { title: 'Name', cell: ({ name }) => <Plain>{name ?? 'Unnamed'}</Plain> },
                { title: 'Created', minor: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
                {
                  title: 'Expires',
                  cell: ({ expiresAt }) => (expiresAt ? <Time at={expiresAt} /> : 'Never'),
                },
              ]}
              actions={({ id: keyId }) => (
                <RemoveButton
                  label="Revoke"
                  title="Revoke this key?"
                  run={() => api.revokeKey({ id, keyId })}
                >
                  Whatever uses it is refused from now on.
                </RemoveButton>
              )}
            />
          )}
        </Loaded>
      </Section>
      <Section title="Connect a client" actions={choose}>
        <Snippet label="Client settings">
          {CLIENTS[client]!(`${location.origin}/mcp`, `Bearer ${key ?? 'AGENT_KEY'}`)}
        </Snippet>
      </Section>
    </div>
  );
}
