import { kinds } from '../../kube/kinds.js';
import { WEBHOOK } from '../../kube/names.js';
import { sameJson } from '../../kube/object.js';
import type { Context } from '../../runtime/context.js';
import type { Outcome } from '../../runtime/queue.js';
import { webhookOf } from './webhook.js';

const CHECK_EVERY_MS = 10_000;

/** Fills in the ValidatingWebhookConfiguration. The chart makes it empty, so that it goes with the release. */
export class AdmissionController {
  constructor(private readonly context: Context) {
    const { webhook, log } = context.dependencies;
    if (webhook) context.every(CHECK_EVERY_MS, () => context.wakeCluster('webhook'));
    else log.warn('this agent refuses no BareMetalHost, since HOSTLEDGER_AGENT_WEBHOOK is off');
  }

  async reconcile(): Promise<Outcome> {
    const { api, desired, session, dependencies } = this.context;
    const registration = await dependencies.webhook?.refresh();
    if (!registration) return 'done';
    const { configuration, clientConfig } = registration;
    const [present, ...others] = configuration.webhooks ?? [];
    // An admin may exempt namespaces or objects, and some platforms add selectors of their own.
    const { namespaceSelector = {}, objectSelector = {} } = present ?? {};
    const webhooks = [{ ...webhookOf(clientConfig, desired.foreignHosts), namespaceSelector, objectSelector }];
    if (sameJson([present, ...others], webhooks)) return 'done';
    await session.confirm();
    await api.send({ kind: kinds.webhook, name: WEBHOOK, method: 'PUT', body: { ...configuration, webhooks } });
    return 'done';
  }
}
