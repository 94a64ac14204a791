import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Admission } from '#admission';
import { Settings } from '#runtime';
import { Vendors } from '#vendors';
import { Accounts } from './accounts/accounts.js';
import { Disconnector } from './accounts/disconnector.js';
import { AccountEnding } from './accounts/ending.js';
import { ChangeConnectionHandler } from './connections/change-connection.js';
import { CheckAddressHandler } from './connections/check-address.js';
import { ConnectionsController } from './connections/connections.controller.js';
import { CreateConnectionHandler } from './connections/create-connection.js';
import { ConnectionPreparer } from './connections/preparer.js';
import { PresetsController } from './connections/presets.controller.js';
import { ReadConnectionHandler, ReadConnectionsHandler } from './connections/read-connections.js';
import { RefreshConnectionHandler } from './connections/refresh-connection.js';
import { ConnectionViewer } from './connections/viewer.js';
import { Checker } from './health/checker.js';
import { ConnectionHealth, RefusedAccount } from './health/entities.js';
import { Health } from './health/health.js';
import { Lister } from './health/lister.js';
import { MakeChoicesHandler } from './personal/make-choices.js';
import { PersonalController } from './personal/personal.controller.js';
import { ReadChoicesHandler } from './personal/read-choices.js';
import { AskSignInHandler } from './sign-in/ask-sign-in.js';
import { SignInAttempts } from './sign-in/attempts.js';
import { BeginSignInHandler } from './sign-in/begin-sign-in.js';
import { FinishSignInHandler } from './sign-in/finish-sign-in.js';
import { VendorSignInController } from './sign-in/sign-in.controller.js';
import { ChangeToolHandler } from './tools/change-tool.js';
import { ConfirmToolsHandler } from './tools/confirm-tools.js';
import { Definitions } from './tools/definitions.js';
import { ReadToolsHandler } from './tools/read-tools.js';
import { ToolsController } from './tools/tools.controller.js';

export const CONNECTION_ENTITIES = [ConnectionHealth, RefusedAccount];

const shared = [Accounts, Definitions, Health, ConnectionPreparer, ConnectionViewer];

@Global()
@Module({
  controllers: [
    ConnectionsController,
    ToolsController,
    PersonalController,
    VendorSignInController,
    PresetsController,
  ],
  providers: [
    ...shared,
    {
      provide: Vendors,
      inject: [Settings, Admission],
      useFactory: (given: Settings, { results }: Admission) => new Vendors(given, results),
    },
    AccountEnding,
    Disconnector,
    Checker,
    Lister,
    CreateConnectionHandler,
    ChangeConnectionHandler,
    RefreshConnectionHandler,
    CheckAddressHandler,
    ReadConnectionHandler,
    ReadConnectionsHandler,
    ReadToolsHandler,
    ChangeToolHandler,
    ConfirmToolsHandler,
    MakeChoicesHandler,
    ReadChoicesHandler,
    SignInAttempts,
    AskSignInHandler,
    BeginSignInHandler,
    FinishSignInHandler,
  ],
  exports: [...shared, Vendors],
})
export class ConnectionsModule implements OnApplicationShutdown {
  constructor(private readonly vendors: Vendors) {}

  onApplicationShutdown(): Promise<void> {
    return this.vendors.close();
  }
}
