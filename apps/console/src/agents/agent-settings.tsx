import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { api, type Agent } from '../api/client.js';
import { useAll } from '../api/queries.js';
import { Choice, TextField } from '../ui/fields.js';
import { Form, RemoveButton, type Values } from '../ui/form.js';
import { Plain } from '../ui/plain.js';
import { Loaded } from '../ui/states.js';

export function AgentSettings({ agent }: { agent: Agent }): ReactNode {
  const { id, name, kind, waitSeconds, toolSearch, owners, users } = agent;
  const navigate = useNavigate();
  const members = useAll('memberNames', {});
  const [isForEveryone, setForEveryone] = useState(users === 'everyone');
  const save = (values: Values): Promise<unknown> => {
    const people = {
      owners: values.list('owners'),
      users: isForEveryone ? ('everyone' as const) : values.list('users'),
    };
    const body = {
      name: values.text('name'),
      waitSeconds: values.number('wait'),
      toolSearch: values.flag('search'),
    };
    return api.changeAgent({ id, body: kind === 'agent' ? { ...body, ...people } : body });
  };
  const choices = (field: string, chosen: string[]): ReactNode => (
    <div className="choices">
      {members.data?.map((member) => (
        <Choice
          key={member.id}
          name={field}
          value={member.id}
          label={<Plain>{member.name ?? member.id}</Plain>}
          defaultChecked={chosen.includes(member.id)}
        />
      ))}
    </div>
  );
  return (
    <Loaded query={members}>
      {() => (
        <div className="stack loose measure">
          <Form submit="Save" done="Saved." run={save}>
            <TextField label="Name" name="name" defaultValue={name} required />
            <TextField
              label="Seconds that a request stays open"
              hint="If a call still waits after this, the model is told to ask again later."
              name="wait"
              type="number"
              min={0}
              max={55}
              defaultValue={waitSeconds}
              required
            />
            <Choice
              name="search"
              label="Tool search"
              hint="The model searches for tools in place of reading the whole list. It suits an agent with many."
              defaultChecked={toolSearch}
            />
            {kind === 'agent' && (
              <>
                <fieldset>
                  <legend>Owners</legend>
                  {choices('owners', owners)}
                </fieldset>
                <fieldset>
                  <legend>It may act for</legend>
                  <Choice
                    label="Every member"
                    checked={isForEveryone}
                    onChange={({ target }) => setForEveryone(target.checked)}
                  />
                  {!isForEveryone && choices('users', users === 'everyone' ? [] : users)}
                </fieldset>
              </>
            )}
          </Form>
          <div>
            <RemoveButton
              label="Remove the agent"
              title="Remove this agent?"
              buttonLook="danger"
              run={() => api.removeAgent({ id }).then(() => navigate({ to: '/agents' }))}
            >
              Its keys stop working and its waiting calls are cancelled. Its past calls stay in the
              log.
            </RemoveButton>
          </div>
        </div>
      )}
    </Loaded>
  );
}
