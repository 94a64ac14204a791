import { Injectable } from '@nestjs/common';
import { actorOf, type Caller, type MemberPrincipal, type PassValues } from '#api';
import { EventLog } from '#event-log';
import { PASS_FIELDS, type Event, type Person } from '#policy';
import { Vault } from '#vault';
import { Policies } from '../policies/policies.js';
import { withinLifeOf } from '../tokens/lifetime.js';
import { Minter } from './minter.js';

export type PassIssued = Event<
  'PassIssued',
  {
    agent: string;
    person: Person;
    /** The member who asked for it, or who vouched for the visitor. */
    issuer: string;
    policyVersion: number;
    expiresAt: string;
    signIn?: string;
    /** The digest of the values, which are sealed beside the log. */
    values: string;
  }
>;

export interface PassRequest {
  agent: string;
  person: Omit<Person, 'has'>;
  values: PassValues;
  policyVersion: number;
  seconds: number;
  /** The hash of the MCP client's sign-in that it ends with. */
  signIn?: string;
}

/** Each pass is a stream of its own, because passes come too often for the policy stream. */
@Injectable()
export class Passes {
  constructor(
    private readonly log: EventLog,
    private readonly vault: Vault,
    private readonly minter: Minter,
    private readonly policies: Policies,
  ) {}

  async issue(
    by: MemberPrincipal,
    { agent, person, values, policyVersion, seconds, signIn }: PassRequest,
  ): Promise<{ token: string; expiresAt: string }> {
    const { workspace, id: issuer } = by;
    const { expiresAt } = withinLifeOf(by, this.policies.cached(workspace), {
      expiresAt: new Date(Date.now() + seconds * 1000).toISOString(),
    });
    const { secret, hash } = this.minter.secret(workspace, 'pass');
    const stream = `pass-${hash}`;
    const key = await this.vault.keyFor({ workspace, person: person.id });
    const { sealed, digest } = key.seal(stream, JSON.stringify(values));
    const data = { agent, person: personWith(person, values), issuer, policyVersion, expiresAt };
    await this.log.append<PassIssued>({
      workspace,
      stream,
      expectedVersion: 0,
      actor: actorOf(by),
      events: [{ type: 'PassIssued', data: { ...data, signIn, values: digest } }],
      attachments: [{ id: stream, sealed }],
    });
    return { token: secret, expiresAt };
  }

  async find(hash: string): Promise<Caller | undefined> {
    const stream = `pass-${hash}`;
    const [issued] = await this.log.read<PassIssued>(stream);
    if (!issued) return undefined;
    const { workspace } = issued;
    const { agent, person, issuer, policyVersion, expiresAt, signIn } = issued.data;
    const key = await this.vault.existingKey({ workspace, person: person.id });
    const sealed = await this.log.attachment(stream);
    if (!key || !sealed) return undefined;
    return {
      kind: 'agent',
      workspace,
      agent,
      person,
      values: JSON.parse(key.open(stream, sealed).text) as PassValues,
      credential: {
        kind: 'pass',
        issuer,
        policyVersion,
        expiresAtMs: Date.parse(expiresAt),
        signIn,
      },
    };
  }
}

export function personWith({ id, kind }: Omit<Person, 'has'>, values: PassValues): Person {
  return { id, kind, has: PASS_FIELDS.filter((field) => values[field] !== undefined) };
}
