import { durationMs, failedPrecondition, type Input, invalid, limits, notFound, type StoredRequest } from '#contracts';
import { same } from '../collections/same.js';
import { boundOf, isOpen, isPaused, later, utc } from '../model/facts.js';
import { checkVersion } from '../model/lookup.js';
import type { ClaimRecord } from '../model/records.js';
import { type Context, type Events, recallsId, type Rules } from '../model/rule.js';
import type { State } from '../model/state.js';
import { leaseEnd } from '../scheduling/settle.js';
import { confirmNotWaiting, showClaimById } from './reply.js';
import { type Asked, askedOf, checkLease, classIdOf, storedRequest } from './request.js';
import { claimFor } from './views.js';

const REQUIREMENTS = ['poolId', 'selector', 'minimum', 'spread', 'together', 'hostIds', 'classId'] as const;
const FIELDS = [
  'pool',
  'selector',
  'minimum',
  'spread',
  'together',
  'lease',
  'parameters',
  'count',
  'hostNames',
  'priority',
  'maxWait',
  'workloadCluster',
] as const;

export function checkNotPaused(claim: ClaimRecord): void {
  if (!isPaused(claim)) return;
  const end = claim.moveId ? `move ${claim.moveId} has ended` : 'it and its Cluster are unpaused';
  throw failedPrecondition(`claim ${claim.name} is paused, and loses no host until ${end}`);
}

function openClaimFor(state: State, input: Input<'claims.update' | 'claims.replace'>, context: Context): ClaimRecord {
  const claim = claimFor(state, input, context);
  checkVersion(claim, input.ifVersion);
  if (!isOpen(claim)) throw failedPrecondition(`claim ${claim.name} has ended; create a new one`);
  return claim;
}

/** The named hosts first, then the newest of those that are not in use. */
function hostsToShed(state: State, claim: ClaimRecord, amount: number, names: readonly string[]): string[] {
  const bindings = boundOf(claim).reverse();
  const isNamed = ({ hostId }: { hostId: string }): boolean => names.includes(state.hosts.of(hostId).name);
  const order = [...bindings.filter(isNamed), ...bindings.filter((binding) => !binding.inUse && !isNamed(binding))];
  if (order.length < amount) {
    throw failedPrecondition(
      `claim ${claim.name} would lose ${amount} hosts, but only ${order.length} are idle or named; name the others in shed`,
    );
  }
  return order.slice(0, amount).map(({ hostId }) => hostId);
}

export function* changeRequest(
  state: State,
  claim: ClaimRecord,
  request: StoredRequest,
  shed: readonly string[] = [],
): Events {
  if (same(claim.request, request)) return;
  // An adopted claim never said which hosts it wants, so it may say so later, for its growth.
  const fixed =
    claim.phase === 'Pending' ? [] : REQUIREMENTS.filter((key) => !claim.adopted || claim.request[key] !== undefined);
  const changed = fixed.find((key) => !same(claim.request[key], request[key]));
  if (changed) {
    const field = { poolId: 'pool', hostIds: 'hostNames', classId: 'class' }[changed as string] ?? changed;
    throw failedPrecondition(`claim ${claim.name} has hosts, so its ${field} cannot change; create another claim`, {
      field,
    });
  }
  const excess = boundOf(claim).length - request.count;
  yield { type: 'ClaimUpdated', data: { claimId: claim.id, request } };
  if (excess <= 0) return;
  checkNotPaused(claim);
  const hostIds = hostsToShed(state, claim, excess, shed);
  yield { type: 'ClaimHostsShed', data: { claimId: claim.id, hostIds, cause: 'Shrunk' } };
}

export function* changeLease(claim: ClaimRecord, expiresAt: string | undefined): Events {
  if (claim.lease?.expiresAt !== expiresAt) yield { type: 'ClaimLeaseChanged', data: { claimId: claim.id, expiresAt } };
}

function* renew(state: State, claim: ClaimRecord, { lease, expiresAt }: Input<'claims.update'>, now: string): Events {
  const pool = state.pools.of(claim.poolId);
  if (expiresAt !== undefined) {
    if (lease !== undefined) throw invalid('expiresAt', 'cannot go with lease');
    if (claim.phase === 'Pending')
      throw failedPrecondition(`claim ${claim.name} has no hosts yet, so its lease has not begun; set lease instead`);
    if (utc(expiresAt) <= now) throw invalid('expiresAt', 'must be in the future; to end the claim, release it');
    checkLease(pool, Date.parse(expiresAt) - Date.parse(now), 'expiresAt');
    yield* changeLease(claim, utc(expiresAt));
  } else if (lease !== undefined && claim.phase === 'Bound') {
    checkLease(pool, lease === null ? Infinity : durationMs(lease), 'lease');
    yield* changeLease(claim, lease === null ? leaseEnd(pool, undefined, now) : later(now, lease));
  }
}

function patchedRequest(state: State, claim: ClaimRecord, input: Input<'claims.update'>): StoredRequest {
  const tenant = state.tenants.of(claim.tenantId);
  const patch = FIELDS.flatMap((key) => (input[key] === undefined ? [] : [[key, input[key] ?? undefined] as const]));
  const asked: Asked = { ...askedOf(state, claim), ...Object.fromEntries(patch) };
  if (input.class !== undefined) asked.classId = input.class ? classIdOf(state, tenant, input.class) : undefined;
  return storedRequest(state, tenant, asked, claim);
}

export function checkShed(state: State, claim: ClaimRecord, count: number, shed: readonly string[]): void {
  const held = boundOf(claim).map(({ hostId }) => state.hosts.of(hostId).name);
  const excess = Math.max(0, held.length - count);
  const notHeld = shed.find((name) => !held.includes(name));
  if (excess > 0 && notHeld) throw invalid('shed', `claim ${claim.name} does not hold ${notHeld}`);
  if (new Set(shed.filter((name) => held.includes(name))).size > excess) {
    throw invalid('shed', `names more hosts than the ${excess} that a count of ${count} gives up`);
  }
}

/** Else a tenant could take a whole pool out of use, one replacement at a time. */
function checkReplacements(state: State, tenantId: string): void {
  const ids = [...state.hostIndexes.waiting.get('Quarantined'), ...state.hostIndexes.waiting.get('Releasing')];
  if (ids.filter((id) => state.hosts.of(id).quarantinedBy === tenantId).length >= limits.replacements) {
    throw failedPrecondition(
      `${limits.replacements} hosts that this tenant has had replaced are still quarantined; an operator must look at them first`,
    );
  }
}

export const updateRules = {
  'claims.update': {
    about: 'claim',
    recalls: recallsId,
    *decide(state, input, context) {
      const claim = openClaimFor(state, input, context);
      const request = patchedRequest(state, claim, input);
      if (claim.managedBy === 'api') {
        checkShed(state, claim, request.count, input.shed ?? []);
        yield* changeRequest(state, claim, request, input.shed);
      } else if (!same(claim.request, claim.phase === 'Bound' ? { ...request, lease: claim.request.lease } : request)) {
        throw failedPrecondition(`claim ${claim.name} belongs to its BareMetalClaim object; change it with kubectl`);
      }
      yield* renew(state, claim, input, context.now);
      return claim.id;
    },
    confirm: confirmNotWaiting,
    show: showClaimById,
  },
  'claims.replace': {
    about: 'claim',
    recalls: recallsId,
    *decide(state, input, context) {
      const claim = openClaimFor(state, input, context);
      const binding = claim.bindings.find(
        ({ hostId }) => hostId === input.host || state.hosts.of(hostId).name === input.host,
      );
      if (!binding) throw notFound(`claim ${claim.name} holds no host ${input.host}`, { field: 'host' });
      if (binding.release) return claim.id;
      checkNotPaused(claim);
      const { tenantId } = context.principal;
      if (tenantId) checkReplacements(state, tenantId);
      yield { type: 'ClaimHostsShed', data: { claimId: claim.id, hostIds: [binding.hostId], cause: 'Replaced' } };
      yield { type: 'HostQuarantined', data: { hostId: binding.hostId, reason: input.reason, tenantId } };
      return claim.id;
    },
    confirm: confirmNotWaiting,
    show: showClaimById,
  },
} satisfies Rules;
