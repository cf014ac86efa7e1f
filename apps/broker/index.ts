export { createKeys, keyFiles, type Keys, loadKeys, natsServerConfig } from './keys/keys.js';
export { databaseOf, readSettings, type Settings } from './settings/settings.js';
export { migrate } from '#ledger';
export { type Broker, startBroker } from './broker.js';
export type { Overrides } from './core/overrides.js';
export { type AdminOptions, createAdmin } from './principals/create-admin.js';
