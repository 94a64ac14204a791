import { AdmissionModule } from '#admission';
import { AgentsModule } from '#agents';
import { AuditModule } from '#audit';
import { BuilderModule } from '#builder';
import { CALL_ENTITIES, CallsModule } from '#calls';
import { ConfigurationModule } from '#configuration';
import { CONNECTION_ENTITIES, ConnectionsModule } from '#connections';
import { GatewayModule } from '#gateway';
import { MetricsModule } from '#metrics';
import { NotificationsModule } from '#notifications';
import { RulesModule } from '#rules';
import { WorkspacesModule } from '#workspaces';

export const FEATURES = [
  AdmissionModule,
  WorkspacesModule,
  ConnectionsModule,
  AgentsModule,
  CallsModule,
  RulesModule,
  AuditModule,
  NotificationsModule,
  ConfigurationModule,
  GatewayModule,
  MetricsModule,
  BuilderModule,
];

export const ENTITIES = [...CONNECTION_ENTITIES, ...CALL_ENTITIES];
