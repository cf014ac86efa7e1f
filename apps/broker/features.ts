import type { Type } from '@nestjs/common';
import { AgentsModule } from './agents/agents.module.js';
import { AuditModule } from './audit/audit.module.js';
import { ClaimsModule } from './claims/claims.module.js';
import { ConsoleModule } from './console/console.module.js';
import { EventsModule } from './events/events.module.js';
import { FleetModule } from './fleet/fleet.module.js';
import { HostsModule } from './hosts/hosts.module.js';
import { HttpModule } from './http/http.module.js';
import { ImportsModule } from './imports/imports.module.js';
import { MonitoringModule } from './monitoring/monitoring.module.js';
import { NatsModule } from './nats/nats.module.js';
import { PrincipalsModule } from './principals/principals.module.js';
import { ReferenceModule } from './reference/reference.module.js';

/** The broker's modules. `Handles`, in requests/request.ts, shows how one answers an operation. */
export const features: Type[] = [
  // The gateways.
  HttpModule,
  NatsModule,

  AgentsModule,
  AuditModule,
  ClaimsModule,
  ConsoleModule,
  EventsModule,
  FleetModule,
  HostsModule,
  ImportsModule,
  MonitoringModule,
  PrincipalsModule,
  ReferenceModule,
];
