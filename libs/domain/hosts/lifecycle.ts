import { failedPrecondition, type Host, type HostSelection, type Input, invalid, limits } from '#contracts';
import { bmcHostNames } from '../identity/bmc-address.js';
import { checkNotOnHold, checkVersion, lookUp, someOf } from '../model/lookup.js';
import type { HostRecord } from '../model/records.js';
import type { Context, Rule, Rules } from '../model/rule.js';
import type { State } from '../model/state.js';
import { matchesTerms, parseSelector } from '../selectors/selector.js';
import { checkIdentity, unwipedRiskOf } from './conflicts.js';
import { lookedUpAgain, type WithNames } from './spec.js';
import { checkNotTaken } from './tasks.js';
import { showHostById } from './views.js';

type OneOrMany = Pick<Input<'hosts.retire'>, 'id' | 'name' | 'selector' | 'pool' | 'ifVersion'>;

const isMany = ({ selector, pool }: OneOrMany): boolean => selector !== undefined || pool !== undefined;

export function oneHost(state: State, input: OneOrMany): HostRecord {
  const host = lookUp(state.hosts, 'host', input);
  checkVersion(host, input.ifVersion);
  return host;
}

function chosenHosts(state: State, input: OneOrMany): HostRecord[] {
  if (!isMany(input)) return [oneHost(state, input)];
  if (input.id ?? input.name ?? input.ifVersion) throw invalid('selector', 'cannot go with a name, an id or ifVersion');
  const terms = parseSelector(input.selector);
  // An unset shell variable must not retire the fleet.
  if (input.selector !== undefined && terms.length === 0)
    throw invalid('selector', 'is empty, and would match every host');
  const poolId = input.pool && lookUp(state.pools, 'pool', { name: input.pool }).id;
  return [...state.hosts.live()].filter(
    ({ spec }) => (poolId ?? spec.poolId) === spec.poolId && matchesTerms(terms, spec.labels),
  );
}

const selectionOf = (hosts: HostRecord[]): HostSelection => ({
  count: hosts.length,
  names: hosts.slice(0, limits.pageItems).map(({ name }) => name),
});

const outcomeOf = (hosts: HostRecord[], input: OneOrMany): string | { result: HostSelection } =>
  isMany(input) ? { result: selectionOf(hosts) } : hosts[0]!.id;

const showOneOrMany = (state: State, id: string, input: OneOrMany, context: Context): Host | HostSelection =>
  isMany(input) ? selectionOf(chosenHosts(state, input)) : showHostById(state, id, input, context);

export function checkNotRetired(host: HostRecord): void {
  if (host.state === 'Retired') throw failedPrecondition(`${host.name} is retired; restore it first`);
}

/** Before a provisioner gets the host again: its BMC's name may have been given to another machine. */
function checkNames(state: State, { id, name, spec, bmcCollides }: HostRecord, input: WithNames, verb: string): void {
  const isLost = (one: string): boolean =>
    !input.resolved?.[one]?.length && (bmcCollides === true || spec.bmc?.resolved?.[one] !== undefined);
  const lost = bmcHostNames(spec.bmc).find(isLost);
  if (lost) {
    throw failedPrecondition(
      `cannot ${verb} ${name}: ${lost} does not resolve now. Try again, give the host another BMC, or if it is retired, register it anew`,
    );
  }
  checkIdentity(state, lookedUpAgain(spec, input), id, verb);
}

const maintain: Rule<Input<'hosts.maintain'> & WithNames, Host | HostSelection> = {
  about: 'host',
  *decide(state, input) {
    const { maintenance = true, reason } = input;
    if (maintenance && reason === undefined) throw invalid('reason', 'is required to start maintenance');
    // Maintenance is all that keeps such a host from another's BMC, so it must be named.
    const hosts = chosenHosts(state, input).filter(({ bmcCollides }) => !(bmcCollides && isMany(input)));
    for (const host of hosts) {
      checkNotRetired(host);
      if (!maintenance && host.maintenance) {
        if (host.bmcCollides) checkNames(state, host, input, 'end the maintenance of');
        yield { type: 'HostMaintenanceEnded', data: { hostId: host.id, reason } };
      } else if (maintenance && reason !== undefined && host.maintenance?.reason !== reason) {
        yield { type: 'HostMaintenanceStarted', data: { hostId: host.id, reason } };
      }
    }
    return outcomeOf(hosts, input);
  },
  show: showOneOrMany,
};

const restore: Rule<Input<'hosts.restore'> & WithNames, Host> = {
  about: 'host',
  *decide(state, input, { newId }) {
    const host = oneHost(state, input);
    if (host.state === 'Dirty') return host.id;
    if (host.state !== 'Quarantined' && host.state !== 'Retired') {
      throw failedPrecondition(`${host.name} is ${host.state}; only a quarantined or retired host can be restored`);
    }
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

/** These can put a host back into a provisioner's hands, so its BMC's names are looked up first. */
export const returningRules = { 'hosts.maintain': maintain, 'hosts.restore': restore };

export const lifecycleRules = {
  'hosts.quarantine': {
    about: 'host',
    *decide(state, input) {
      const host = oneHost(state, input);
      checkNotRetired(host);
      // This quarantine would take the place of the recovery's, which alone keeps the host from a second set-up.
      if (host.state === 'Bound' && host.holding?.unprovisioned && host.quarantine?.was) {
        throw failedPrecondition(
          `a recovery could not tell whether ${host.name} is set up, and it is quarantined once released. If it is set up, first run: hostledger host provisioned ${host.name} --binding-id ${host.holding.bindingId}`,
        );
      }
      if (host.quarantine?.reason !== input.reason)
        yield { type: 'HostQuarantined', data: { hostId: host.id, reason: input.reason } };
      return host.id;
    },
    show: showHostById,
  },
  'hosts.vouch': {
    about: 'host',
    *decide(state, input, { newId }) {
      const chosen = chosenHosts(state, input);
      checkNotOnHold(state);
      // A held host that is not known to be set up would be set up now, so it must be named.
      const hosts = isMany(input)
        ? chosen.filter(
            ({ state, quarantine, holding }) => quarantine?.was && !(state === 'Bound' && holding?.unprovisioned),
          )
        : chosen;
      for (const { id: hostId, name, spec, holding, quarantine } of hosts) {
        if (!quarantine) continue;
        if (!quarantine.was)
          throw failedPrecondition(`${name} is quarantined for another reason; run: hostledger host restore ${name}`);
        const isClean = quarantine.was === 'Available' && !unwipedRiskOf(state, spec, hostId);
        const releaseId = holding || isClean ? undefined : newId();
        yield { type: 'HostVouchedFor', data: { hostId, releaseId, reason: input.reason } };
      }
      return outcomeOf(hosts, input);
    },
    show: showOneOrMany,
  },
  'hosts.release': {
    about: 'host',
    *decide(state, input) {
      const { id, name, holding, state: hostState } = oneHost(state, input);
      if (!holding) return id;
      if (hostState !== 'Releasing')
        throw failedPrecondition(`${name} is Bound; release its claim, or replace it there`);
      yield { type: 'ReleaseForced', data: { claimId: holding.claimId, hostIds: [id], reason: input.reason } };
      return id;
    },
    show: showHostById,
  },
  'hosts.retire': {
    about: 'host',
    *decide(state, input, { now }) {
      const hosts = chosenHosts(state, input);
      const held = hosts.filter(({ holding }) => holding).map(({ name }) => name);
      if (held.length === 1) throw failedPrecondition(`${held[0]} is held by a claim; release or replace it first`);
      if (held.length > 1)
        throw failedPrecondition(`${someOf(held)} are held by claims; release or replace them first`);
      for (const host of hosts) {
        // Under a new record, a second program could be started on the machine.
        checkNotTaken(host, undefined, now);
        if (host.state !== 'Retired') yield { type: 'HostRetired', data: { hostId: host.id, reason: input.reason } };
      }
      return outcomeOf(hosts, input);
    },
    show: showOneOrMany,
  },
} satisfies Rules;
