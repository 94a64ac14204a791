import { Link, useNavigate } from '@tanstack/react-router';
import { Bot, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { useMe } from '../api/me.js';
import { useAll } from '../api/queries.js';
import { Rules } from '../rules/rules.js';
import { Choice, TextField } from '../ui/fields.js';
import { FormButton, type Values } from '../ui/form.js';
import { LongList } from '../ui/long-list.js';
import { Page, Tabs } from '../ui/page.js';
import { Plain } from '../ui/plain.js';
import { Badge, Empty, Loaded } from '../ui/states.js';
import { MODES } from './modes.js';
import { Republish } from './republish.js';

export function AgentsPage(): ReactNode {
  const me = useMe();
  return (
    <Page
      title="Agents"
      actions={
        <>
          {me.can('agents.manage') && <Republish />}
          {me.can('agents.create') && <NewAgent />}
        </>
      }
    >
      <Tabs
        tabs={[
          { id: 'agents', label: 'Agents', view: <AgentList /> },
          { id: 'rules', label: 'Rules for every agent', view: <Rules /> },
        ]}
      />
    </Page>
  );
}

export function Version({ of }: { of: number }): ReactNode {
  return of > 0 ? <Badge tone="good">Version {of}</Badge> : <Badge>Not published</Badge>;
}

function AgentList(): ReactNode {
  const agents = useAll('agents', {});
  const empty = (
    <Empty icon={Bot} title="No agents yet">
      An agent has one address, a key, and only the tools that are granted to it.
    </Empty>
  );
  return (
    <Loaded query={agents} empty={empty}>
      {(rows) => (
        <div className="card">
          <LongList label="Agents" rows={rows} keyOf={({ id }) => id}>
            {({ id, name, kind, mode, version }) => (
              <Link className="item" to="/agents/$id" params={{ id }}>
                <span className="lines">
                  <strong className="cut">
                    <Plain>{name}</Plain>
                  </strong>
                  <span className="cut muted">
                    {MODES[mode].label}
                    {kind === 'assistant' && ' · Personal assistant'}
                  </span>
                </span>
                <Version of={version} />
              </Link>
            )}
          </LongList>
        </div>
      )}
    </Loaded>
  );
}

function NewAgent(): ReactNode {
  const navigate = useNavigate();
  const create = async (values: Values): Promise<void> => {
    const kind = values.flag('assistant') ? 'assistant' : 'agent';
    const { id } = await api.createAgent({ body: { name: values.text('name'), kind } });
    await navigate({ to: '/agents/$id', params: { id } });
  };
  return (
    <FormButton
      label={
        <>
          <Plus />
          New agent
        </>
      }
      buttonLook="primary"
      title="New agent"
      submit="Create"
      run={create}
    >
      <TextField
        label="Name"
        name="name"
        placeholder="Support agent"
        hint="It starts supervised, with no tools."
        required
      />
      <Choice name="assistant" label="It is my personal assistant" hint="It acts only for you." />
    </FormButton>
  );
}
