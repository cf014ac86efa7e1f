import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { makeCertificate } from '../../../libs/devstack/testing/index.js';
import type { Kube, Thing } from './kube.js';
import { deferred } from './site.js';

/**
 * Deletes a BareMetalClaim, and runs `meanwhile` after the API server has looked for finalizers and before it removes
 * the object. An admission webhook is asked between the two.
 */
export async function deleteSlowly<T>(kube: Kube, name: string, dir: string, meanwhile: () => Promise<T>) {
  const tls = makeCertificate(mkdtempSync(join(dir, 'webhook-')));
  const [asked, allowed] = [deferred(), deferred()];
  let isInForce = false;
  const server = createServer(
    { cert: readFileSync(tls.certFile), key: readFileSync(tls.keyFile) },
    (incoming, reply) => {
      void json(incoming).then(async ({ apiVersion, kind, request }: Thing) => {
        isInForce = true;
        if (!request.dryRun) {
          asked.resolve();
          await allowed.promise;
        }
        const review = { apiVersion, kind, response: { uid: request.uid, allowed: true } };
        reply.setHeader('content-type', 'application/json').end(JSON.stringify(review));
      });
    },
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const webhook = {
    name: 'slow.example.com',
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    timeoutSeconds: 30,
    failurePolicy: 'Ignore',
    clientConfig: {
      url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
      caBundle: readFileSync(tls.caFile, 'base64'),
    },
    rules: [
      { apiGroups: ['hostledger.io'], apiVersions: ['*'], resources: ['baremetalclaims'], operations: ['DELETE'] },
    ],
  };
  await kube.in().create('ValidatingWebhookConfiguration', 'slow', { webhooks: [webhook] });
  onTestFinished(async () => {
    await kube.in().delete('ValidatingWebhookConfiguration', 'slow');
    server.close().closeAllConnections();
  });
  const dryRun = () => kube.send('DELETE', kube.path('BareMetalClaim', name), { dryRun: ['All'] });
  await expect.poll(() => dryRun().then(() => isInForce)).toBe(true);
  const during = asked.promise.then(meanwhile).finally(allowed.resolve);
  await Promise.all([kube.delete('BareMetalClaim', name), during]);
  return during;
}
