import { Actor, conflict, failedPrecondition, invalid, type Input, type Principal } from '#contracts';
import { utc } from '../../model/facts.js';
import { lookUp } from '../../model/lookup.js';
import type { Rule, RuleFor } from '../../model/rule.js';
import type { State } from '../../model/state.js';
import { isLive } from './authenticate.js';
import { natsNameFor } from './nats-names.js';
import { showPrincipal } from './views.js';

/** The actor of what the broker does by itself. */
export const SYSTEM_NAME = 'system';
export const SYSTEM_ACTOR: Actor = { name: SYSTEM_NAME, role: 'system' };

const SCOPES = [
  ['tenant', 'tenant'],
  ['cluster', 'agent'],
  ['pools', 'provisioner'],
] as const;

function checkScope(input: Input<'principals.create'>): void {
  for (const [field, role] of SCOPES) {
    if (input[field] !== undefined && input.role !== role) throw invalid(field, `is only for the role ${role}`);
    if (input[field] === undefined && input.role === role) throw invalid(field, `is required for the role ${role}`);
  }
}

const show = (state: State, id: string): Principal => showPrincipal(state, state.principals.of(id));

/** The caller brings the id, since the token's hash is stored under it first. */
const create: Rule<Input<'principals.create'> & { id: string }, Principal> = {
  about: 'principal',
  generatedFields: ['id'],
  *decide(state, input, { now }) {
    const { id: principalId, name, role, tenant, cluster, pools } = input;
    checkScope(input);
    if (name === SYSTEM_NAME || state.principals.withKey(name)) {
      throw conflict(`the name ${name} is taken, and a principal's name is never reused`, { field: 'name' });
    }
    const expiresAt = input.expiresAt && utc(input.expiresAt);
    if (expiresAt !== undefined && expiresAt <= now) throw invalid('expiresAt', 'must be in the future');
    const scope = {
      tenantId: tenant && lookUp(state.tenants, 'tenant', { name: tenant }).id,
      clusterId: cluster && lookUp(state.clusters, 'cluster', { name: cluster }).id,
      poolIds: pools?.map((pool) => lookUp(state.pools, 'pool', { name: pool }).id),
    };
    const natsName = natsNameFor(state, name, principalId);
    yield { type: 'PrincipalCreated', data: { principalId, name, natsName, role, ...scope, expiresAt } };
    return principalId;
  },
  show,
};

const revoke: RuleFor<'principals.revoke'> = {
  about: 'principal',
  *decide(state, input, { now }) {
    const principal = lookUp(state.principals, 'principal', input);
    if (principal.revokedAt) return principal.id;
    const admins = [...state.principals.live()].filter((other) => other.role === 'admin' && isLive(other, now));
    if (admins.length === 1 && admins[0] === principal) {
      throw failedPrecondition(`${principal.name} is the last admin; create another first`);
    }
    yield { type: 'PrincipalRevoked', data: { principalId: principal.id, reason: input.reason } };
    return principal.id;
  },
  show,
};

export const principalRules = { 'principals.create': create, 'principals.revoke': revoke };
