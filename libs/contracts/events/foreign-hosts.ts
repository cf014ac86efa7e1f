import { z } from 'zod';
import { SeenHost } from '../resources/foreign-host.js';
import { Resolved } from '../resources/host.js';
import { DnsLabel, DnsName, Id } from '../values.js';
import { event } from './event.js';

const objectId = Id;
const clusterId = Id;
const hostId = Id;
const reason = z.string();

export const foreignHostEvents = {
  ForeignHostSeen: event({
    meaning: 'A cluster has a BareMetalHost that its agent did not make, or that one changed',
    data: {
      objectId,
      clusterId,
      ...SeenHost.shape,
      resolved: Resolved.optional(),
      admitted: z.boolean().optional().describe('The webhook let it in, so it may not exist yet'),
      carried: z.boolean().optional().describe('clusterctl brought it from another cluster'),
    },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
  ForeignHostGone: event({
    meaning: "That BareMetalHost is gone, names another machine, or is now the agent's own",
    data: { objectId, clusterId, namespace: DnsLabel, name: DnsName },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
  ForeignHostRefused: event({
    meaning: 'The webhook refused a BareMetalHost. A repeat within half an hour is not recorded',
    data: { clusterId, namespace: DnsLabel, name: DnsName, hostId: Id.optional(), reason },
    version: 1,
    older: [],
    readers: 'staff',
    custody: 'none',
  }),
  HostSeenElsewhere: event({
    meaning: 'The host got a ForeignHost block',
    data: {
      hostId,
      blockId: Id.describe("The BareMetalHost's objectId. It replaces a block with the same id"),
      reason,
      inUse: z.boolean(),
    },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'host',
  }),
  HostNoLongerSeenElsewhere: event({
    meaning: 'This ForeignHost block ended',
    data: { hostId, blockId: Id, reason },
    version: 1,
    older: [],
    readers: 'holder',
    custody: 'host',
  }),
};
