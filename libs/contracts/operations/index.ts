import type { z } from 'zod';
import { agentOperations } from './agents.js';
import { auditOperations } from './audit.js';
import { calendarOperations } from './calendar.js';
import { claimOperations } from './claims.js';
import { configurationOperations } from './configuration.js';
import { eventOperations } from './events.js';
import { fleetOperations } from './fleet.js';
import { hostOperations } from './hosts.js';
import { importOperations } from './imports.js';
import { ledgerOperations } from './ledger.js';
import { moveOperations } from './moves.js';
import type { Operation } from './operation.js';
import { signInOperations } from './sign-in.js';
import { subscriptionOperations } from './subscriptions.js';
import { powerOperations } from './power.js';
import { tenancyOperations } from './tenancy.js';

/** The one table behind NATS subjects, HTTP routes, OpenAPI, the SDK's types, the role check and the buses. */
export const operations = {
  ...tenancyOperations,
  ...configurationOperations,
  ...signInOperations,
  ...calendarOperations,
  ...hostOperations,
  ...fleetOperations,
  ...powerOperations,
  ...importOperations,
  ...claimOperations,
  ...moveOperations,
  ...agentOperations,
  ...eventOperations,
  ...subscriptionOperations,
  ...auditOperations,
  ...ledgerOperations,
} satisfies Record<string, Operation>;

type Table = typeof operations;
export type OperationName = keyof Table;
export type Input<N extends OperationName> = z.infer<Table[N]['input']>;
export type Output<N extends OperationName> = z.infer<Table[N]['output']>;

export interface Reply<T> {
  result: T;
  /** How far the ledger had come. */
  position: number;
}

export const isOperationName = (name: string): name is OperationName => Object.hasOwn(operations, name);
export const operationNames: OperationName[] = Object.keys(operations).filter(isOperationName);

const ownNames = new Map(operationNames.map((name): [string, OperationName] => [name, name]));

/** It gives the table's own string, since each lookup by one that was cut from a request is slow. */
export const operationNamed = (name: string): OperationName | undefined => ownNames.get(name);
