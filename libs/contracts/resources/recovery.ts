import { z } from 'zod';
import { DnsLabel, Id, ShortName, Time } from '../values.js';
import { ObjectUid } from './agent.js';
import { ClaimHost, ClaimPhase, ManagedBy, ObjectRequest } from './claim.js';

/** A BareMetalClaim that has stood for a claim, as its agent last wrote it. */
export const ShownClaim = z.object({
  id: Id,
  namespace: DnsLabel,
  name: ShortName,
  objectUid: ObjectUid,
  managedBy: ManagedBy,
  phase: ClaimPhase,
  pool: DnsLabel.optional(),
  request: ObjectRequest,
  edited: z.boolean().optional().describe('The ledger has not accepted this request, so expiresAt may be older'),
  expiresAt: Time.optional(),
  hosts: z.array(ClaimHost),
});
export type ShownClaim = z.infer<typeof ShownClaim>;

/** A BareMetalHost that an agent has labelled with its binding. */
export const DrivenHost = ClaimHost.pick({ id: true, name: true, bootMACAddress: true }).extend({
  namespace: DnsLabel,
  claimId: Id,
  bindingId: Id,
  inert: z.boolean().describe('Metal3 has never acted on it'),
});
export type DrivenHost = z.infer<typeof DrivenHost>;

/** What one Kubernetes cluster holds. */
export interface Survey {
  cluster: string;
  claims: ShownClaim[];
  hosts: DrivenHost[];
  /** Our objects that could not be understood, each with the reason. */
  unreadable: string[];
}

export interface RecoveredClaim {
  id: string;
  tenant: string;
  name: string;
  action: 'adopted' | 'corrected' | 'ended' | 'unconfirmed';
  why: string;
  /** What it holds afterwards. */
  hosts: string[];
}

/** What a recovery does, or would do. */
export interface Recovery {
  claims: RecoveredClaim[];
  /** Hosts that the ledger lacked. It has only their ids, names and boot MACs. */
  registered: string[];
  /** Free hosts that may have been given out. */
  quarantined: string[];
  /** Held hosts that no cluster confirms, which are quarantined once released. */
  flagged: string[];
  /** Live credentials, any of which may have been revoked. */
  principals: { name: string; role: string }[];
  /** What the clusters show that cannot be adopted. */
  problems: string[];
}
