import type { JsonObject, ToolDefinition } from '#policy';

export interface VendorSettings {
  /** Names, addresses and CIDR ranges exempt from the rule that addresses are public HTTPS. */
  allowHosts: readonly string[];
  /** One exempt origin on loopback, port and all, where our own sample server runs. */
  sampleOrigin?: string;
  /** The command lines that may run as local servers. */
  stdioCommands: readonly string[];
  proxyUrl?: string;
  /** A PEM file of certificate authorities to trust beside the usual ones. */
  caFile?: string;
  vendorConnectSeconds: number;
  vendorListingSeconds: number;
  /** Since the call was sent or since its last progress. */
  vendorIdleSeconds: number;
  vendorCallSeconds: number;
  /** A result, or a whole listing, after decompression. */
  maxResultBytes: number;
  maxTools: number;
  maxListingPages: number;
  maxNesting: number;
}

export type Endpoint =
  { url: string } | { command: string; args: string[]; env: Record<string, string> };

export type Auth =
  | { type: 'none' }
  | { type: 'bearer'; token: string }
  | { type: 'header'; name: string; value: string }
  | { type: 'query'; name: string; value: string }
  | { type: 'basic'; username: string; password: string }
  | OAuthAuth;

export interface OAuthAuth {
  type: 'oauth';
  clientId?: string;
  clientSecret?: string;
  scopes?: string[];
  /** `client_credentials` signs in with no person. The default is `authorization_code`. */
  grant?: 'authorization_code' | 'client_credentials';
}

/** Encrypted text that every process shares. */
export interface SecretCell {
  read(): Promise<string | undefined>;
  /** Runs `change` under a lock that holds across processes, and stores what it returns. */
  update(
    change: (current: string | undefined) => Promise<string | undefined>,
  ): Promise<string | undefined>;
}

/** One vendor's server with one sign-in. A new address or `auth` comes with a new id. */
export interface Account {
  id: string;
  endpoint: Endpoint;
  auth: Auth;
  /** Of the accounts that it replaced. They may still be good, and the vendor may still echo them. */
  earlierSecrets?: string[];
  /** Where OAuth keeps its client registration and tokens. */
  tokens: SecretCell;
}

export interface ListedTool {
  definition: ToolDefinition;
  /** The same definition as text, with every number as the vendor wrote it. */
  json: string;
}

export interface Listing {
  /** The usable tools, each name once, with the account's address and secrets hidden. */
  tools: ListedTool[];
  setAside: { name: string; reason: string }[];
  /** Oddities that an admin should know of, such as a cursor that repeats. */
  warnings: string[];
  protocolVersion: string;
  transport: 'http' | 'sse' | 'stdio';
}

/** A complete listing whose tools have not been looked into, which is most of the work. */
export interface UnreadListing {
  /** The same for as long as the vendor answers the same. */
  digest: string;
  /** May throw a `VendorFailure`. */
  read(): Listing;
}

export type FailureCode =
  | 'needs_sign_in'
  | 'address_not_allowed'
  | 'vendor_unreachable'
  | 'vendor_timeout'
  | 'vendor_error'
  | 'vendor_protocol'
  | 'vendor_too_large'
  | 'cancelled';

/** Its message is in plain words and holds no address or credential, so anyone may read it. */
export class VendorFailure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
  ) {
    super(message);
  }
}

export interface OutboundCall {
  /** Travels in `_meta` as the idempotency key. */
  id: string;
  /** The vendor's own name for the tool. */
  tool: string;
  /** Sent exactly as it is. */
  argumentsJson: string;
  /** The tool's schema, the same object on every call, for `x-mcp-header`. */
  inputSchema: JsonObject;
  /** True only for a confirmed lookup: the one kind of call that may be sent twice. */
  repeatable: boolean;
  /** Who calls. Two callers never share a vendor's session or process. */
  caller: string;
  traceparent?: string;
  /** Asked just before the first byte, which may be long after the call was handed over. */
  mayStillGo?: () => boolean;
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

export type Outcome =
  /** `resultJson` is the vendor's result, less `resultType` and whatever P5 hides. */
  | { kind: 'answered'; resultJson: string; isError: boolean }
  /** The vendor did not run the call, or said that it failed, or the call is repeatable. */
  | { kind: 'failed'; code: FailureCode; message: string }
  /** The call may have run. */
  | { kind: 'unknown'; code: FailureCode; message: string };

export interface Flight {
  /** Never rejects. */
  outcome: Promise<Outcome>;
  /** Tells the vendor to stop, and settles `outcome` soon after. */
  cancel(): void;
}

export interface AddressCheck {
  reachable: boolean;
  protocolVersion?: string;
  transport?: Listing['transport'];
  /** `credential` is a key or password of some kind: the server refused us and offers no OAuth. */
  signIn?: 'none' | 'oauth' | 'credential';
  /** What is wrong and what to do, in plain words. */
  problem?: string;
}

export interface SignInRequest {
  /** Random, and given back by the vendor to `redirectUrl`. */
  state: string;
  redirectUrl: string;
  /** Where our client ID metadata document is served. Usable only if it is HTTPS. */
  clientMetadataUrl: string;
}

/** Everything that Countersign does with a vendor. */
export interface VendorPort {
  /** Refuses an endpoint or an `auth` that could never be used. It sends nothing to the vendor. */
  admit(endpoint: Endpoint, auth: Auth): Promise<void>;
  check(endpoint: Endpoint, auth: Auth): Promise<AddressCheck>;
  /** A complete listing, or a `VendorFailure`. */
  list(account: Account): Promise<Listing>;
  fetchListing(account: Account): Promise<UnreadListing>;
  forward(account: Account, call: OutboundCall): Flight;
  /** Reports `list_changed` until the account is disconnected. Watching again replaces `onChange`. */
  watch(account: Account, onChange: () => void): void;
  /** Drops an account's sessions, streams and processes once its calls in flight have ended. */
  disconnect(accountId: string): void;
  /** The vendor's authorization address, or a `VendorFailure`. */
  beginSignIn(account: Account, request: SignInRequest): Promise<string>;
  /** Takes the callback's query and stores the tokens, or throws a `VendorFailure`. */
  finishSignIn(account: Account, callback: URLSearchParams): Promise<void>;
  /** Revokes OAuth tokens where the vendor can. Never rejects. */
  revoke(account: Account): Promise<void>;
  close(): Promise<void>;
}
