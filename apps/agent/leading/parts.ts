import type { Logger } from 'pino';
import type { Client } from '#client';
import type { KubeApi } from '../kube/api.js';
import type { Metrics } from '../operating/metrics.js';
import type { Settings } from '../settings.js';

export const CLIENT = Symbol('client');
export const LOG = Symbol('log');
export const SELF_SERVE = Symbol('selfServe');

/** What lives as long as the process, as against one term as leader. */
export interface Parts {
  settings: Settings;
  selfServe: boolean;
  client: Client;
  api: KubeApi;
  metrics: Metrics;
  log: Logger;
}
