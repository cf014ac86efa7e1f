import type { DomainEvent } from '#contracts';
import type { ForeignRecord } from '../model/records.js';

export const goneEvent = ({ id, clusterId, namespace, name }: ForeignRecord): DomainEvent => ({
  type: 'ForeignHostGone',
  data: { objectId: id, clusterId, namespace, name },
});
