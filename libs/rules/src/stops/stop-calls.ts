import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Text } from '#api';
import { authorOf, decide, SYSTEM } from '#policy';
import { newId } from '#runtime';
import { Secrets, Vault } from '#vault';
import { Policies, type Changer } from '#workspaces';

export class StopInput {
  @Text("An agent's id.", { optional: true }) agent?: string;
  @Text("A connection's id. With neither, the whole workspace stops.", { optional: true })
  connection?: string;
  @Text('Why. Members read it, and agents do not.', { max: 2000, form: [/\S/, 'not blank'] })
  reason!: string;
}

/** Resolves with the stop's id, once no node will start another call under it. */
export class StopCalls extends Command<string> {
  constructor(
    readonly by: Changer,
    readonly input: StopInput,
  ) {
    super();
  }
}

export function reasonName(stop: string): string {
  return `stop:${stop}`;
}

@CommandHandler(StopCalls)
export class StopCallsHandler implements ICommandHandler<StopCalls> {
  constructor(
    private readonly policies: Policies,
    private readonly secrets: Secrets,
    private readonly vault: Vault,
  ) {}

  async execute({ by, input: { agent, connection, reason } }: StopCalls): Promise<string> {
    const stop = newId();
    const digest = this.vault.keyedHash(stop + reason);
    const command = { type: 'StopCalls', stop, agent, connection, reason: digest } as const;
    // Refused before the reason is stored, which must be before the event that refers to it.
    const workspace = this.policies.cached(by.workspace);
    decide(workspace, command, by.kind === 'member' ? authorOf(workspace, by.id) : SYSTEM);
    await this.secrets.put({ workspace: by.workspace }, reasonName(stop), reason);
    await this.policies.change(by, command);
    return stop;
  }
}
