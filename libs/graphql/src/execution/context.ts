import type { INestApplicationContext } from '@nestjs/common';
import { Admission } from '#admission';
import type { Principal } from '#api';
import { ConnectionViewer } from '#connections';
import { People, Policies, RequestAuthenticator } from '#workspaces';
import type { Operation } from '../schema/operations.js';
import { CallFeed } from '../subscriptions/call-feed.js';
import { ConnectionFeed } from '../subscriptions/connection-feed.js';
import { Loaders } from './loaders.js';
import { Routes, type Carrier } from './routes.js';

/** What every operation on this node shares. */
export class Services {
  readonly admission: Admission;
  readonly authenticator: RequestAuthenticator;
  readonly policies: Policies;
  readonly people: People;
  readonly connections: ConnectionViewer;
  readonly routes: Routes;
  readonly callFeed: CallFeed;
  readonly connectionFeed: ConnectionFeed;

  constructor(app: INestApplicationContext) {
    this.admission = app.get(Admission);
    this.authenticator = app.get(RequestAuthenticator);
    this.policies = app.get(Policies);
    this.people = app.get(People);
    this.connections = app.get(ConnectionViewer);
    this.routes = new Routes(app);
    this.callFeed = new CallFeed(app);
    this.connectionFeed = new ConnectionFeed(app);
  }
}

/** One operation, with the credential that it came with. */
export class Context {
  readonly loaders = new Loaders(this);

  constructor(
    readonly services: Services,
    private readonly carrier: Carrier,
  ) {}

  /** Judged anew each time, which also brings the workspace's policy up to date. */
  principal(): Promise<Principal> {
    const { headers } = this.carrier;
    return this.services.authenticator.authenticate({ method: 'POST', headers });
  }

  run(operation: Operation, args: Record<string, unknown>): Promise<unknown> {
    return this.services.routes.run(operation, args, this.carrier);
  }
}
