// What both entries export.
export { HostledgerError, isKnownEvent } from '#contracts';
export type {
  AnyEvent,
  Claim,
  ClientConfig,
  ErrorCode,
  Host,
  Input,
  LedgerEvent,
  OperationName,
  Output,
  Reply,
} from '#contracts';
export type { CallOptions, Client, ClientOptions, Item, ListName } from './client.js';
export { describeEvent } from './describe-event.js';
