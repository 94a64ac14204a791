import { useState, type ReactNode } from 'react';
import type { Schemas } from '#client';
import { api } from '../api/client.js';
import { useMe } from '../api/me.js';
import { useAll } from '../api/queries.js';
import { SelectField, TextField } from '../ui/fields.js';
import { FormButton, RemoveButton, type Values } from '../ui/form.js';
import { Section } from '../ui/page.js';
import { Plain } from '../ui/plain.js';
import { ShownOnce } from '../ui/snippet.js';
import { Badge, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { OutlastToken } from './outlast-token.js';

type Member = Schemas['MemberView'];

export function Members(): ReactNode {
  const manages = useMe().can('members.manage');
  const members = useAll('members', {});
  const [secret, setSecret] = useState<{ label: string; children: string }>();
  const invite = async (values: Values): Promise<void> => {
    const body = {
      name: values.text('name'),
      email: values.text('email'),
      role: values.text('role'),
      outlastToken: values.flag('outlastToken'),
    };
    const { invitation } = await api.addMember({ body });
    setSecret({
      label: 'The invitation link to pass on',
      children: `${location.origin}/invitation#${invitation}`,
    });
  };
  const addService = async (values: Values): Promise<void> => {
    const { token } = await api.addServiceAccount({
      body: { name: values.text('name'), role: values.text('role') },
    });
    setSecret({ label: "The service account's token", children: token });
  };
  const actions = (
    <>
      <FormButton
        label="Add a service account"
        title="Add a service account"
        submit="Add"
        run={addService}
      >
        <TextField label="Name" name="name" hint="For a program, such as your CI." required />
        <RoleField />
      </FormButton>
      <FormButton
        label="Invite a member"
        buttonLook="primary"
        title="Invite a member"
        submit="Invite"
        run={invite}
      >
        <TextField label="Name" name="name" required />
        <TextField label="Email" name="email" type="email" required />
        <RoleField />
        <OutlastToken />
      </FormButton>
    </>
  );
  return (
    <Section title="Members" actions={manages && actions}>
      {secret && <ShownOnce {...secret} />}
      <Loaded query={members}>
        {(rows) => (
          <Table
            rows={rows}
            keyOf={({ id }) => id}
            columns={[
              { title: 'Name', cell: (member) => <Who {...member} /> },
              { title: 'Email', minor: true, cell: ({ email }) => email && <Plain>{email}</Plain> },
              { title: 'Role', cell: ({ role }) => <span className="number">{role}</span> },
            ]}
            actions={manages ? (member) => <Changes {...member} /> : undefined}
          />
        )}
      </Loaded>
    </Section>
  );
}

function Who({ name, kind, status }: Member): ReactNode {
  return (
    <>
      <Plain>{name ?? 'Erased'}</Plain> {status === 'invited' && <Badge tone="warn">Invited</Badge>}
      {kind === 'service' && <Badge>Service</Badge>}
    </>
  );
}

function Changes({ id, name, role }: Member): ReactNode {
  if (!useMe().can('workspace.own') && role === 'owner') return null;
  return (
    <>
      <FormButton
        label="Edit"
        buttonLook="quiet"
        title="Change the role"
        submit="Save"
        run={(values) => api.changeMember({ id, body: { role: values.text('role') } })}
      >
        <RoleField current={role} />
        <p className="hint">
          The member's id is <code>{id}</code>.
        </p>
      </FormButton>
      <RemoveButton label="Remove" title="Remove this member?" run={() => api.removeMember({ id })}>
        <Plain>{name ?? 'The member'}</Plain> is signed out, and their tokens and sign-ins end.
      </RemoveButton>
    </>
  );
}

/** Nobody hands out more than they hold. */
function RoleField({ current = 'member' }: { current?: string }): ReactNode {
  const me = useMe();
  return (
    <Loaded query={useAll('roles', {})}>
      {(roles) => {
        const offered = roles.filter(
          ({ name, permissions }) => name === current || permissions.every((one) => me.can(one)),
        );
        return (
          <SelectField
            label="Role"
            name="role"
            options={Object.fromEntries(offered.map(({ name }) => [name, name]))}
            defaultValue={current}
          />
        );
      }}
    </Loaded>
  );
}
