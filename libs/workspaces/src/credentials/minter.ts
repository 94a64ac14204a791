import { randomBytes, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { NewCredential } from '#policy';
import { isId, newId } from '#runtime';
import { Vault } from '#vault';

/** Prefixes let people and secret scanners tell our credentials apart. */
const PREFIXES = {
  key: 'csk',
  pass: 'csp',
  token: 'cst',
  session: 'css',
  client: 'csc',
  invitation: 'csi',
};

const CHECK_LENGTH = 16;

export interface Minted {
  /** Shown once and never stored. */
  secret: string;
  hash: string;
}

/** Makes secrets of the form `<prefix>_<workspace>_<random><check>`. */
@Injectable()
export class Minter {
  constructor(private readonly vault: Vault) {}

  secret(workspace: string, kind: keyof typeof PREFIXES): Minted {
    const body = `${PREFIXES[kind]}_${workspace}_${randomBytes(20).toString('hex')}`;
    const secret = body + this.checkOf(body);
    return { secret, hash: this.vault.keyedHash(secret) };
  }

  /** Whether this instance made the secret, which may be long revoked. It reads no database. */
  hasMinted(secret: string): boolean {
    const given = Buffer.from(secret.slice(-CHECK_LENGTH));
    const check = Buffer.from(this.checkOf(secret.slice(0, -CHECK_LENGTH)));
    return given.length === CHECK_LENGTH && timingSafeEqual(given, check);
  }

  credential(
    workspace: string,
    kind: Exclude<NewCredential['kind'], 'setting'>,
    holder: string,
    { name, seconds }: { name?: string; seconds?: number } = {},
  ): { secret: string; credential: NewCredential } {
    const { secret, hash } = this.secret(workspace, kind);
    const expiresAt = seconds ? new Date(Date.now() + seconds * 1000).toISOString() : undefined;
    return { secret, credential: { id: newId(), kind, holder, hash, name, expiresAt } };
  }

  private checkOf(body: string): string {
    const hash = Buffer.from(this.vault.keyedHash(`minted/${body}`), 'base64url');
    return hash.toString('hex', 0, CHECK_LENGTH / 2);
  }
}

export function workspaceNamedBy(secret: string): string | undefined {
  const id = secret.slice(4, 40);
  return isId(id) ? id : undefined;
}

export function isPass(secret: string): boolean {
  return secret.startsWith(`${PREFIXES.pass}_`);
}
