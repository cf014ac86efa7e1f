import type { ForeignHostsMode } from '#contracts';
import { DELETE_FOR_MOVE } from '../../kube/names.js';
import type { Webhook, WebhookClientConfig } from '../../kube/schemas.js';
import { DETACHED, PAUSED } from '../metal3/host-object.js';

const has = (object: string, key: string): string => `${object}.metadata.?annotations[?'${key}'].hasValue()`;
const isStopped = (object: string): string => `(${has(object, PAUSED)} || ${has(object, DETACHED)})`;
const differs = (field: string): string => `object.${field}.orValue('') != oldObject.${field}.orValue('')`;

/** clusterctl drops an object's pause just before it deletes it. It must list CRDs, which a tenant may not. */
const isDeletedForMove = `${has('object', DELETE_FOR_MOVE)} && authorizer.group('apiextensions.k8s.io').resource('customresourcedefinitions').check('list').allowed()`;

/** The API server sends no other write, so no other is held up while the agent or the broker is away. */
const MAY_START_DRIVING = [
  "request.operation == 'CREATE'",
  differs('?spec.?bmc.?address'),
  differs('?spec.?bootMACAddress'),
  `(${isStopped('oldObject')} && !${isStopped('object')} && !(${isDeletedForMove}))`,
].join(' || ');

/** Fields that the API server would default are spelt out, so that an unchanged webhook compares equal. */
export const webhookOf = (clientConfig: WebhookClientConfig, mode: ForeignHostsMode): Webhook => ({
  name: 'baremetalhosts.hostledger.io',
  clientConfig,
  rules: [
    {
      operations: ['CREATE', 'UPDATE'],
      apiGroups: ['metal3.io'],
      apiVersions: ['v1alpha1'],
      resources: ['baremetalhosts'],
      scope: 'Namespaced',
    },
  ],
  matchConditions: [{ name: 'may-start-driving-a-machine', expression: MAY_START_DRIVING }],
  failurePolicy: mode === 'deny' ? 'Fail' : 'Ignore',
  matchPolicy: 'Equivalent',
  sideEffects: 'NoneOnDryRun',
  timeoutSeconds: 10,
  admissionReviewVersions: ['v1'],
});
