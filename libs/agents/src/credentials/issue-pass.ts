import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Email, Name, Nested, Text, Time, Whole, type MemberPrincipal } from '#api';
import { agentOf, authorOf, demand, forbidden, managesAgent, mayUse } from '#policy';
import { Passes, People, Policies } from '#workspaces';

const optional = { optional: true };

export class VisitorInput {
  @Name('Your own id for the visitor, whom you have verified.') id!: string;
  @Email('Where codes for sensitive tools are mailed.', optional) email?: string;
  @Name("The visitor's name.", optional) name?: string;
  @Name("The visitor's company.", optional) company?: string;
  @Name("The visitor's plan with you.", optional) plan?: string;
}

export class PassInput {
  @Nested('Without it, the pass is for you.', VisitorInput, optional) visitor?: VisitorInput;
  @Whole(
    'How long it lasts. The default is an hour. It never outlasts the expiry of the token that makes it.',
    { optional: true, min: 1, max: 86_400 },
  )
  seconds: number = 3600;
}

export class PassView {
  @Text('The pass, shown only this once.') token!: string;
  @Time('When it ends.') expiresAt!: string;
}

export class IssuePass extends Command<PassView> {
  constructor(
    readonly by: MemberPrincipal,
    readonly agent: string,
    readonly input: PassInput,
  ) {
    super();
  }
}

@CommandHandler(IssuePass)
export class IssuePassHandler implements ICommandHandler<IssuePass> {
  constructor(
    private readonly policies: Policies,
    private readonly people: People,
    private readonly passes: Passes,
  ) {}

  async execute({ by, agent: id, input: { visitor, seconds } }: IssuePass): Promise<PassView> {
    const workspace = this.policies.cached(by.workspace);
    const author = authorOf(workspace, by.id);
    const agent = agentOf(workspace, id, author);
    const pass = { agent: id, policyVersion: workspace.version, seconds };
    if (!visitor) {
      if (!mayUse(agent, by.id))
        throw forbidden("You are not among this agent's users. Ask one of its owners.");
      const values = await this.people.passValuesOf(by.workspace, by.id);
      return this.passes.issue(by, { ...pass, person: { id: by.id, kind: 'member' }, values });
    }
    if (agent.assistantOf) throw forbidden('A personal assistant acts only for its own member.');
    if (!managesAgent(author, agent))
      demand(author, 'agents.manage', "vouch for a visitor to someone else's agent");
    const person = await this.people.idFor(by.workspace, 'visitor', visitor.id);
    await this.people.describe(by.workspace, person, visitor);
    return this.passes.issue(by, {
      ...pass,
      person: { id: person, kind: 'visitor' },
      values: visitor,
    });
  }
}
