import type { Command } from 'commander';
import { all, createClient, type Client, type Schemas } from '#client';
import { openClient, pick, serverUrl } from '../remote/index.js';
import {
  addCommand,
  confirm,
  fields,
  readSecret,
  show,
  table,
  tell,
  time,
  YES,
  type JsonOption,
  type YesOption,
} from '../terminal/index.js';

type Member = Schemas['MemberView'];

export function addMemberCommands(program: Command): void {
  addCommand(program, 'whoami', 'show whose token this is, and what it may do').action(whoami);
  const group = program.command('members').description('list, invite and remove members');
  addCommand(group, 'list', 'list the members').action(list);
  addCommand(group, 'invite <email> <name>', 'print an invitation to pass on')
    .option('--role <role>', 'owner, admin, approver, auditor, member or your own', 'member')
    .option('--outlast-token', 'keep it open after your API token expires')
    .action(invite);
  addCommand(group, 'accept', 'accept your invitation, and print your API token')
    .option('--invitation-file <file>', 'in place of the prompt; - is standard input')
    .option('--invitation-env <name>', 'in place of the prompt')
    .action(accept);
  addCommand(group, 'role <member> <role>', "change a member's role").action(changeRole);
  addCommand(group, 'remove <member>', 'remove a member, given their email, name or id')
    .option(...YES)
    .action(remove);
}

async function whoami(options: JsonOption): Promise<void> {
  const me = await openClient().me();
  await show(options, me, () =>
    fields({
      Name: me.name,
      Email: me.email,
      Role: me.role,
      Workspace: me.workspace.name,
      Server: serverUrl(),
      May: me.permissions.join(', '),
    }),
  );
}

async function list(options: JsonOption): Promise<void> {
  const members = await all(openClient().members, {});
  await show(options, members, () =>
    table(members, {
      NAME: ({ name }) => name,
      EMAIL: ({ email }) => email,
      ROLE: ({ role }) => role,
      STATUS: ({ status }) => status,
      ID: ({ id }) => id,
    }),
  );
}

async function invite(
  email: string,
  name: string,
  options: JsonOption & { role: string; outlastToken?: boolean },
): Promise<void> {
  const { role, outlastToken } = options;
  const invited = await openClient().addMember({ body: { email, name, role, outlastToken } });
  if (!options.json)
    tell(
      `Pass this to ${name} before ${time(invited.invitationExpiresAt!)}, for the console or \`countersign members accept\`:`,
    );
  await show(options, invited, () => [invited.invitation]);
}

async function accept(
  options: JsonOption & { invitationFile?: string; invitationEnv?: string },
): Promise<void> {
  const client = createClient({ url: serverUrl() });
  const source = { file: options.invitationFile, variable: options.invitationEnv };
  const invitation = (await readSecret('The invitation', source, 'invitation')).trim();
  const accepted = await client.acceptInvitation({ body: { invitation } });
  if (!options.json) tell('Your API token for COUNTERSIGN_TOKEN, shown only this once:');
  await show(options, accepted, () => [accepted.token]);
}

async function changeRole(given: string, role: string, options: JsonOption): Promise<void> {
  const client = openClient();
  const { id } = await findMember(client, given);
  const member = await client.changeMember({ id, body: { role } });
  await show(options, member, () => [`${member.name} now has the role ${member.role}.`]);
}

async function remove(given: string, options: JsonOption & YesOption): Promise<void> {
  const client = openClient();
  const { id, name } = await findMember(client, given);
  await confirm(options, `Remove ${name}? Their tokens and sign-ins stop working.`);
  await client.removeMember({ id });
  await show(options, { id }, () => [`Removed ${name}.`]);
}

async function findMember(client: Client, given: string): Promise<Member> {
  const members = await all(client.members, {});
  return pick('member', members, given, [({ email }) => email, ({ name }) => name]);
}
