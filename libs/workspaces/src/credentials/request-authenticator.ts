import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { MemberPrincipal, Principal } from '#api';
import { Settings } from '#runtime';
import { Cookies } from '../sessions/cookies.js';
import { demandOwnOrigin, type RequestHead } from '../sessions/forgery.js';
import { Sessions } from '../sessions/sessions.js';
import {
  Authenticator,
  bearerIn,
  secretIn,
  STRANGER,
  unauthenticated,
  type Sender,
} from './authenticator.js';

/** Turns a request into whoever sent it: by its bearer credential or, with none, by its session. */
@Injectable()
export class RequestAuthenticator {
  constructor(
    private readonly settings: Settings,
    private readonly authenticator: Authenticator,
    private readonly sessions: Sessions,
    private readonly cookies: Cookies,
  ) {}

  senderOf(headers: IncomingHttpHeaders): Sender {
    const secret = secretIn(headers.authorization) ?? this.cookies.read(headers, 'session');
    return secret ? this.authenticator.senderOf(secret) : STRANGER;
  }

  async authenticate(request: RequestHead): Promise<Principal> {
    const { headers } = request;
    // A proxy in front may have the browser send an Authorization header of another scheme.
    if (/^bearer /i.test(headers.authorization ?? '') || !this.cookies.read(headers, 'session'))
      return this.authenticator.authenticate(bearerIn(headers.authorization));
    const member = await this.signedIn(request);
    if (!member) throw unauthenticated('The session has ended. Sign in again.');
    return member;
  }

  async signedIn(request: RequestHead): Promise<MemberPrincipal | undefined> {
    const secret = this.cookies.read(request.headers, 'session');
    if (!secret) return undefined;
    demandOwnOrigin(request, this.settings.baseUrl);
    return this.sessions.find(secret);
  }
}

/** The console's sign-in page, which then goes on to a path of ours. */
export function signInPath(next: string): string {
  return `/sign-in?next=${encodeURIComponent(next)}`;
}
