import { Body, Controller, Param, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import {
  By,
  mapPage,
  pageBy,
  PageInput,
  PageOf,
  Route,
  type MemberPrincipal,
  type Page,
} from '#api';
import { credentialsOf, managedAgent } from '#policy';
import { ChangePolicy, ReadPolicy } from '#workspaces';
import { IssueKey, KeyInput, KeyView, NewKeyView } from './issue-key.js';
import { IssuePass, PassInput, PassView } from './issue-pass.js';

@Controller('v1/agents/:id')
export class CredentialsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Route('GET', 'keys', "List an agent's keys", { returns: PageOf(KeyView) })
  keys(
    @By() by: MemberPrincipal,
    @Param('id') agent: string,
    @Query() page: PageInput,
  ): Promise<Page<KeyView>> {
    return this.queries.execute(
      new ReadPolicy(by, (workspace, author) => {
        const keys = credentialsOf(workspace, managedAgent(workspace, agent, author).id);
        const found = pageBy(keys, ({ id }) => id, page);
        return mapPage(found, ({ id, name, createdAt, expiresAt = null }) => ({
          id,
          name,
          createdAt,
          expiresAt,
        }));
      }),
    );
  }

  @Route('POST', 'keys', 'Make a key for an agent', { returns: NewKeyView, status: 201 })
  issueKey(
    @By() by: MemberPrincipal,
    @Param('id') agent: string,
    @Body() input: KeyInput,
  ): Promise<NewKeyView> {
    return this.commands.execute(new IssueKey(by, agent, input));
  }

  @Route('DELETE', 'keys/:keyId', 'Revoke a key at once')
  async revokeKey(
    @By() by: MemberPrincipal,
    @Param('id') agent: string,
    @Param('keyId') id: string,
  ): Promise<void> {
    await this.commands.execute(new ChangePolicy(by, { type: 'RevokeKey', agent, id }));
  }

  @Route('POST', 'passes', 'Let an agent act for you, or for a visitor, for a short time', {
    returns: PassView,
    status: 201,
  })
  issuePass(
    @By() by: MemberPrincipal,
    @Param('id') agent: string,
    @Body() input: PassInput,
  ): Promise<PassView> {
    return this.commands.execute(new IssuePass(by, agent, input));
  }
}
