import { Intent, Place } from '#contracts';
import { pauseOf, placementAt } from '../model/facts.js';
import type { HostRecord } from '../model/records.js';
import { State } from '../model/state.js';

type Named = Place & { name: string };

/**
 * How the host's claim stands in the object's namespace, if the ledger has placed the host there. With hand-off that is
 * for one object only, the one that the agent makes or has adopted.
 */
export function placingOf(state: State, host: HostRecord, object: Named): Intent | undefined {
  const claim = state.claims.get(host.holding?.claimId);
  if (!claim || (claim.handOff && object.name !== (host.origin?.name ?? host.name))) return undefined;
  const isArriving = pauseOf(claim, 'OpenForMove') && state.ownerOf(object)?.tenantId === claim.tenantId;
  const intent = placementAt(claim, object)?.intent;
  return isArriving && intent !== 'show' ? 'arrive' : intent;
}
