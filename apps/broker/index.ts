export { createKeys, keyFiles, type Keys, loadKeys, natsServerConfig } from './keys/keys.js';
export { databaseOf, readSettings, type Settings, SettingsError } from './settings/settings.js';
