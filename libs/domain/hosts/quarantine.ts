import { failedPrecondition, Host, type Input } from '#contracts';
import { blocksOf, hasBlock, idsOf } from '../model/blocks.js';
import { workDueOn } from '../model/facts.js';
import type { HostRecord } from '../model/records.js';
import { checkInService } from '../model/service.js';
import type { Events, Rule, RuleFor } from '../model/rule.js';
import { checkIdentity, checkNames, unwipedRiskOf } from './conflicts.js';
import {
  checkNotRetired,
  checkRoomForBlock,
  chosenHosts,
  isMany,
  oneHost,
  outcomeOf,
  showSelection,
} from './selection.js';
import type { WithNames } from './spec.js';
import { showHostById } from './views.js';

const quarantine: RuleFor<'hosts.quarantine'> = {
  about: 'host',
  *decide(state, input, { newId }) {
    const host = oneHost(state, input);
    const { reason } = input;
    checkNotRetired(host);
    if (blocksOf(host, 'Quarantine').some((block) => block.reason === reason && !block.endsOnAdoption)) return host.id;
    checkRoomForBlock(host);
    yield { type: 'HostQuarantined', data: { hostId: host.id, blockId: newId(), reason } };
    return host.id;
  },
  show: showHostById,
};

/** A Recovery block stays: it may be all that keeps a running machine from a second set-up, and is an admin's to end. */
function* cancel(host: HostRecord, reason: string | undefined): Events {
  const blockIds = idsOf(blocksOf(host, 'Quarantine'));
  if (blockIds.length > 0) yield { type: 'HostQuarantineCancelled', data: { hostId: host.id, blockIds, reason } };
  else if (hasBlock(host, 'Recovery')) {
    throw failedPrecondition(
      `${host.name} is held, and a recovery could not confirm its holder; an admin can run: hostledger host vouch ${host.name} --reason REASON`,
    );
  } else throw notRestorable(host);
}

const notRestorable = ({ name, state }: HostRecord): Error =>
  failedPrecondition(`${name} is ${state}; only a quarantined or retired host can be restored`);

const restore: Rule<Input<'hosts.restore'> & WithNames, Host> = {
  about: 'host',
  *decide(state, input, { newId }) {
    const host = oneHost(state, input);
    if (host.state === 'Dirty') return host.id;
    if (host.holding) {
      yield* cancel(host, input.reason);
      return host.id;
    }
    if (host.state === 'Available') throw notRestorable(host);
    const pool = state.pools.of(host.spec.poolId);
    if (pool.deletedAt)
      throw failedPrecondition(`the pool of ${host.name}, ${pool.name}, was deleted; register the host anew`);
    checkIdentity(state, host.spec, host.id, 'restore');
    checkNames(state, host, input, 'restore');
    yield { type: 'HostRestored', data: { hostId: host.id, releaseId: newId(), reason: input.reason } };
    return host.id;
  },
  show: showHostById,
};

const vouch: RuleFor<'hosts.vouch'> = {
  about: 'host',
  *decide(state, input, { newId }) {
    const chosen = chosenHosts(state, input);
    checkInService(state);
    // A held host that is not known to be set up would be set up now, so it must be named.
    const hosts = isMany(input)
      ? chosen.filter((host) => hasBlock(host, 'Recovery') && workDueOn(host) !== 'bind')
      : chosen;
    for (const host of hosts) {
      const { id: hostId, name } = host;
      const [recovery] = blocksOf(host, 'Recovery');
      const isQuarantined = hasBlock(host, 'Quarantine');
      if (!recovery && isQuarantined)
        throw failedPrecondition(`${name} is quarantined for another reason; run: hostledger host restore ${name}`);
      if (!recovery) continue;
      const isClean = recovery.was === 'Available' && !unwipedRiskOf(state, host.spec, hostId);
      const releaseId = host.holding || isQuarantined || isClean ? undefined : newId();
      yield { type: 'HostVouchedFor', data: { hostId, releaseId, reason: input.reason } };
    }
    return outcomeOf(hosts, input);
  },
  show: showHostById,
  showFromEvents: showSelection,
};

export const quarantineRules = { 'hosts.quarantine': quarantine, 'hosts.restore': restore, 'hosts.vouch': vouch };
