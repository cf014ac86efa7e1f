import { WEBHOOK } from '../kube/names.js';
import type { WebhookClientConfig } from '../kube/schemas.js';

export const PATH = '/baremetalhosts';

/** How the API server reaches the webhook: through the chart's Service, or at a URL. */
export type WebhookAt = 'service' | URL;

/** The name that the API server expects in the certificate. */
export const hostnameOf = (at: WebhookAt, namespace: string): string =>
  at === 'service' ? `${WEBHOOK}.${namespace}.svc` : at.hostname.replace(/^\[|]$/g, '');

/** Port 0 in a URL stands for the one that the webhook listens on. */
export function clientConfigOf(at: WebhookAt, namespace: string, port: number): WebhookClientConfig {
  if (at === 'service') return { service: { namespace, name: WEBHOOK, port: 443, path: PATH } };
  return { url: `https://${at.port === '0' ? `${at.hostname}:${port}` : at.host}${PATH}` };
}
