import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { inputPipe } from '#api';
import { Refusal, type Workspace } from '#policy';
import { newId } from '#runtime';
import { Minter } from '../credentials/minter.js';
import { MeInput } from '../members/views.js';
import { People, type Lock } from '../people/people.js';
import { Policies } from '../policies/policies.js';

export interface Recovery {
  workspace?: string;
  email?: string;
}

interface Recovered {
  token: string;
  /** Their address or name. */
  owner: string;
}

/** For the operator's command line alone: no route leads here. */
export class RecoverOwner extends Command<Recovered> {
  constructor(readonly wanted: Recovery) {
    super();
  }
}

@CommandHandler(RecoverOwner)
export class RecoverOwnerHandler implements ICommandHandler<RecoverOwner> {
  constructor(
    private readonly policies: Policies,
    private readonly people: People,
    private readonly minter: Minter,
  ) {}

  async execute({ wanted: { workspace: id, email } }: RecoverOwner): Promise<Recovered> {
    await inputPipe.transform({ email }, { type: 'body', metatype: MeInput });
    const workspace = await this.workspace(id);
    const { member, label } = email
      ? await this.people.exclusively(workspace.id, (lock) =>
          this.appoint(workspace.id, email, lock),
        )
      : await this.onlyOwner(workspace);
    const { secret, credential } = this.minter.credential(workspace.id, 'token', member, {
      name: 'Recovered by the operator',
    });
    await this.policies.change(
      { kind: 'operator', workspace: workspace.id },
      { type: 'IssueToken', token: credential, now: new Date() },
    );
    return { token: secret, owner: label };
  }

  private async workspace(wanted?: string): Promise<Workspace> {
    const ids = await this.policies.ids();
    if (ids.length === 0)
      throw unclear("This database has no workspace. Run this with the server's own settings.");
    const id = wanted ?? (ids.length === 1 ? ids[0] : undefined);
    if (id && ids.includes(id)) return this.policies.current(id);
    const workspaces = await Promise.all(ids.map((one) => this.policies.current(one)));
    const choices = workspaces.map((one) => `${one.id}  ${one.name}`);
    throw unclear('Give --workspace one of these ids:', choices);
  }

  private async onlyOwner(workspace: Workspace): Promise<{ member: string; label: string }> {
    const ids = [...workspace.members.values()]
      .filter(({ role }) => role === 'owner')
      .map(({ id }) => id);
    const details = await this.people.detailsOf(workspace.id, ids);
    const labels = ids.map((id) => details.get(id)?.email ?? details.get(id)?.name ?? id);
    if (ids.length === 1) return { member: ids[0]!, label: labels[0]! };
    throw unclear('Give --email the address of one of these owners, or of a new one:', labels);
  }

  private async appoint(
    id: string,
    email: string,
    lock: Lock,
  ): Promise<{ member: string; label: string }> {
    const by = { kind: 'operator', workspace: id } as const;
    const existing = await this.people.memberWith(await this.policies.current(id), 'email', email);
    const member = existing?.id ?? newId();
    if (existing) await this.policies.change(by, { type: 'ChangeRole', member, role: 'owner' });
    else {
      await this.people.introduce(id, member, { name: email, email }, lock);
      await this.policies.change(by, () => [
        { type: 'MemberAdded', data: { member, kind: 'person', role: 'owner' } },
      ]);
    }
    return { member, label: email };
  }
}

function unclear(message: string, choices: string[] = []): Refusal {
  return new Refusal('invalid', 'recovery_unclear', [message, ...choices].join('\n  '));
}
