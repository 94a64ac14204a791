import { Injectable } from '@nestjs/common';
import type { Configuration } from 'openid-client';
import { known, Refusal } from '#policy';
import { logger, Settings } from '#runtime';
import { SignInNetwork } from '../sessions/sign-in-network.js';

export const OIDC_PATH = '/v1/sessions/oidc';

export interface Identity {
  issuer: string;
  subject: string;
  /** Only an address that the provider has verified. */
  email?: string;
}

/** What a browser keeps while it is away, which ties the provider's answer to it. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

/** The company's OpenID Connect provider. Nothing is loaded or fetched until someone signs in. */
@Injectable()
export class IdentityProvider {
  private configuration?: Configuration;

  constructor(
    private readonly settings: Settings,
    private readonly network: SignInNetwork,
  ) {}

  async begin(): Promise<{ url: string; attempt: Attempt }> {
    const client = await import('openid-client');
    const attempt = {
      state: client.randomState(),
      nonce: client.randomNonce(),
      verifier: client.randomPKCECodeVerifier(),
    };
    const url = client.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: this.callbackUrl,
      scope: 'openid email',
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await client.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, attempt };
  }

  /** `query` is the provider's answer, from its question mark on. */
  async finish(query: string, attempt: Attempt): Promise<Identity> {
    const client = await import('openid-client');
    const configuration = await this.discover();
    try {
      const answer = new URL(this.callbackUrl + query);
      const tokens = await client.authorizationCodeGrant(configuration, answer, {
        expectedState: attempt.state,
        expectedNonce: attempt.nonce,
        pkceCodeVerifier: attempt.verifier,
      });
      const claims = known(tokens.claims());
      const email =
        verifiedEmailIn(claims) ??
        (configuration.serverMetadata().userinfo_endpoint &&
          verifiedEmailIn(
            await client.fetchUserInfo(configuration, tokens.access_token, claims.sub),
          ));
      return { issuer: claims.iss, subject: claims.sub, email };
    } catch (error) {
      report(error, 'A sign-in by OIDC failed.');
      throw new Refusal(
        'unauthenticated',
        'oidc_failed',
        "The identity provider did not confirm who you are. Try again, and tell Countersign's operator if it lasts.",
      );
    }
  }

  private get callbackUrl(): string {
    return `${this.settings.baseUrl}${OIDC_PATH}/callback`;
  }

  private async discover(): Promise<Configuration> {
    if (this.configuration) return this.configuration;
    const { oidcIssuer, oidcClientId, oidcClientSecret: secret } = this.settings;
    if (!oidcIssuer)
      throw new Refusal('unknown', 'oidc_not_set_up', 'OIDC is not set up. Use an API token.');
    const client = await import('openid-client');
    const [basic, post] = secret
      ? [client.ClientSecretBasic(secret), client.ClientSecretPost(secret)]
      : [];
    const authenticate: typeof basic = (server, ...rest) => {
      const methods = server.token_endpoint_auth_methods_supported;
      const takesBasic = methods?.includes('client_secret_basic') ?? true;
      return ((takesBasic ? basic : post) ?? client.None())(server, ...rest);
    };
    try {
      this.configuration = await client.discovery(
        new URL(oidcIssuer),
        known(oidcClientId),
        undefined,
        authenticate,
        {
          [client.customFetch]: (url, init) => this.network.fetch(url, init as RequestInit),
          // The network decides where plain HTTP may go: only to what ALLOW_HOSTS names.
          execute: [client.allowInsecureRequests],
        },
      );
      return this.configuration;
    } catch (error) {
      report(error, 'Could not read the metadata of COUNTERSIGN_OIDC_ISSUER.');
      throw new Refusal(
        'unavailable',
        'oidc_unavailable',
        "The identity provider cannot be reached. Try again, and tell Countersign's operator if it lasts.",
      );
    }
  }
}

/** Microsoft Entra ID has no `email_verified`. Its `xms_edov` says that the domain is verified. */
function verifiedEmailIn({
  email,
  email_verified,
  xms_edov,
}: Record<string, unknown>): string | undefined {
  const verified = [email_verified, xms_edov].some((claim) => claim === true || claim === 'true');
  return verified && typeof email === 'string' ? email : undefined;
}

/** The library wraps the failure that tells the operator what to fix. */
function report(error: unknown, message: string): void {
  const { cause, error: code } = error as { cause?: unknown; error?: string };
  logger.warn({ err: cause instanceof Error ? cause : error, code }, message);
}
