import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { useAll } from '../api/queries.js';
import { Choice } from '../ui/fields.js';
import { FormButton, type Values } from '../ui/form.js';
import { Plain } from '../ui/plain.js';

export function Republish(): ReactNode {
  const published = useAll('agents', {}).data?.filter(({ version }) => version > 0);
  if (!published?.length) return null;
  return (
    <FormButton
      label="Republish agents"
      title="Republish agents"
      submit="Republish"
      done="Republished."
      run={republish}
    >
      <p>
        Looser review groups, tools switched back on, new tools under a grant of all, and changes to
        the rules for every agent then apply. Some calls that wait today may run at once. An agent's
        own grants, mode and rules stay in its draft.
      </p>
      <fieldset>
        <legend>Agents</legend>
        <div className="choices">
          {published.map(({ id, name }) => (
            <Choice
              key={id}
              name="agents"
              value={id}
              label={<Plain>{name}</Plain>}
              defaultChecked
            />
          ))}
        </div>
      </fieldset>
    </FormButton>
  );
}

async function republish(values: Values): Promise<void> {
  const agents = values.list('agents');
  if (agents.length === 0) throw new Error('Choose at least one agent.');
  await api.republishAgents({ body: { agents } });
}
