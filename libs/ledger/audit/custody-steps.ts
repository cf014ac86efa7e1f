import type { CustodyStep, EventType, LedgerEvent, Target } from '#contracts';
import { canonical } from '../chain.js';
import type { DescriptionRow } from '../tables/history-rows.js';

/** What was true of the host around one event. */
export interface Setting {
  hostId: string;
  before: DescriptionRow | undefined;
  after: DescriptionRow;
  /** The holding that the event begins, ends or falls in. */
  holder?: { tenant: string; claim: string; claimId: string; target?: Target; principals: string[]; wiped: boolean };
  nameOf: (id: string) => string;
}

export type Told = Omit<CustodyStep, 'position' | 'at' | 'actor'>;

/** A host's own events that bear on its custody, and those of a claim that moved while it held the host. */
export const HOST_TYPES: EventType[] = [
  'HostRegistered',
  'HostUpdated',
  'HostMaintenanceStarted',
  'HostMaintenanceEnded',
  'HostQuarantined',
  'HostDoubted',
  'HostVouchedFor',
  'HostRestored',
  'HostProvisioned',
  'HostHandedOff',
  'HostCleaned',
  'HostRetired',
  'ClaimBound',
  'ClaimHostsShed',
  'ClaimEnded',
  'ClusterLetGo',
  'ReleaseForced',
  'HostsReleased',
  'ClaimReleased',
];
export const MOVE_TYPES: EventType[] = ['ClaimMoved', 'MoveSwitched', 'MoveFinished'];

const CAUSES = {
  Released: 'the claim was released',
  ObjectDeleted: "the claim's object was deleted",
  LeaseExpired: 'the lease ran out',
  WaitTimedOut: 'the claim had waited too long',
  Shrunk: 'the claim shrank',
  Replaced: 'the host was replaced',
  ProvisioningFailed: 'it could not be set up',
  Recovered: 'a recovery took it from the claim',
};

const placeText = (target: Target | undefined): string => (target ? `${target.cluster}/${target.namespace}` : '');

const credentialsOf = (description: DescriptionRow | undefined): CustodyStep['bmcCredentials'] => {
  const { credentialsName: name, credentialsVersion: version } = description?.machine.bmc ?? {};
  return name || version !== undefined ? { name: name || undefined, version } : undefined;
};

function credentialsSteps({ before, after }: Setting): Told[] {
  const [old, bmcCredentials] = [credentialsOf(before), credentialsOf(after)];
  if (canonical({ ...old }) === canonical({ ...bmcCredentials })) return [];
  const { name = 'none', version } = bmcCredentials ?? {};
  const summary = `BMC credentials changed to ${name}${version === undefined ? '' : `, version ${version}`}`;
  return [{ kind: 'CredentialsChanged', summary, bmcCredentials }];
}

function changeSteps(setting: Setting): Told[] {
  const factsOf = (description?: DescriptionRow): Record<string, string | undefined> => {
    const { bootMACAddress, macAddresses, bmc, hardware } = description?.machine ?? {};
    return {
      name: description?.name,
      pool: description && setting.nameOf(description.pool_id),
      'boot MAC': bootMACAddress,
      MACs: macAddresses?.join(' '),
      BMC: bmc?.address,
      serial: hardware?.serial,
    };
  };
  const old = factsOf(setting.before);
  const changes = Object.entries(factsOf(setting.after))
    .filter(([fact, value]) => old[fact] !== value)
    .map(([fact, value]) => `${fact} from ${old[fact] || 'none'} to ${value || 'none'}`);
  if (canonical({ ...setting.before?.labels }) !== canonical(setting.after.labels)) changes.push('labels');
  const credentials = credentialsSteps(setting);
  if (changes.length === 0 && credentials.length > 0) return credentials;
  return [{ kind: 'Changed', summary: `Changed ${changes.join(', ') || 'details'}` }, ...credentials];
}

function stepsOf({ type, data }: LedgerEvent, setting: Setting): Told | Told[] {
  const { after, holder, nameOf } = setting;
  const who = `${holder?.tenant}/${holder?.claim}`;
  const bmcCredentials = credentialsOf(after);
  switch (type) {
    case 'HostRegistered': {
      const summary = `Registered as ${after.name} in pool ${nameOf(after.pool_id)}`;
      const registered: Told = { kind: 'Registered', summary, bmcCredentials };
      const reason = data.quarantineReason;
      return reason === undefined ? registered : [registered, { kind: 'Quarantined', summary: 'Quarantined', reason }];
    }
    case 'HostUpdated':
      return changeSteps(setting);
    case 'HostMaintenanceStarted':
      return { kind: 'MaintenanceStarted', summary: 'Maintenance began' };
    case 'HostMaintenanceEnded':
      return { kind: 'MaintenanceEnded', summary: 'Maintenance ended' };
    case 'HostQuarantined':
      return { kind: 'Quarantined', summary: holder ? 'To be quarantined once released' : 'Quarantined' };
    case 'HostDoubted':
      return {
        kind: 'Quarantined',
        summary: 'Put in doubt: a restore lost events, so who had it meanwhile is unknown',
      };
    case 'HostVouchedFor':
      return { kind: 'Forced', summary: "Vouched for, which ended a recovery's quarantine" };
    case 'HostRestored':
      return { kind: 'Restored', summary: 'Restored, as Dirty' };
    case 'HostProvisioned':
      return { kind: 'Provisioned', summary: `Set up for ${who}` };
    case 'HostHandedOff':
      return { kind: 'HandedOff', summary: `Handed to Metal3 for ${who}`, bmcCredentials };
    case 'HostCleaned': {
      const { method, evidence } = data;
      const summary = method ? `Cleaned by ${method}` : 'Cleaned; no method was named';
      return [{ kind: 'Cleaned', summary, method, evidence }, ...credentialsSteps(setting)];
    }
    case 'HostRetired':
      return { kind: 'Retired', summary: 'Retired' };
    case 'ClaimBound': {
      const where = holder?.target ? ` in ${placeText(holder.target)}` : '';
      const summary = `${data.adopted ? 'Adopted by' : 'Bound to'} ${who}${where}`;
      return { kind: 'Bound', summary, principals: holder?.principals, bmcCredentials };
    }
    case 'ClaimHostsShed':
    case 'ClaimEnded':
      return { kind: 'Releasing', summary: `Given up by ${who}, since ${CAUSES[data.cause]}` };
    case 'ClusterLetGo': {
      const target = { cluster: nameOf(data.place.clusterId), namespace: data.place.namespace };
      return { kind: 'LetGo', summary: `${placeText(target)} let go`, target };
    }
    case 'ReleaseForced':
      return { kind: 'Forced', summary: `Taken from ${who} by force, without the word of its cluster` };
    case 'HostsReleased':
    case 'ClaimReleased': {
      const { state } = data.hosts.find(({ hostId }) => hostId === setting.hostId) ?? {};
      const ending = state === 'Available' && !holder?.wiped ? 'Available with no cleaning' : state;
      const released: Told = { kind: 'Released', summary: `Released by ${who}, and ${ending}` };
      return holder?.wiped ? [{ kind: 'Cleaned', summary: 'Cleaned by Metal3', method: 'metal3' }, released] : released;
    }
    case 'ClaimMoved':
    case 'MoveSwitched':
      return { kind: 'Moved', summary: `Moved with ${who} to ${placeText(holder?.target)}` };
    case 'MoveFinished':
      return data.reason ? { kind: 'Forced', summary: 'The move was finished without the word of its source' } : [];
    default:
      return [];
  }
}

/** What one event means for the custody of a host. */
export function custodySteps(event: LedgerEvent, setting: Setting): CustodyStep[] {
  const { position, at, actor, data } = event;
  const { tenant, claim, claimId, target } = setting.holder ?? {};
  const reason = 'reason' in data ? data.reason : undefined;
  return [stepsOf(event, setting)]
    .flat()
    .map((told) => ({ position, at, actor, tenant, claim, claimId, target, reason, ...told }));
}
