import { invalid, notFound, type StoredTemplate, type Template } from '#contracts';
import type { TenantRecord } from '../../model/records.js';
import type { State } from '../../model/state.js';
import { parseSelector } from '../../selectors/selector.js';

/** A pool that the tenant may not draw on gets the same answer as one that does not exist. */
export function grantedPoolId(state: State, tenant: TenantRecord, name: string): string {
  const id = state.pools.withKey(name)?.id;
  if (id !== undefined && tenant.spec.pools.some(({ poolId }) => poolId === id)) return id;
  throw notFound(`tenant ${tenant.name} may draw on no pool named ${name}`, { field: 'pool' });
}

export function storedTemplate(template: Template, poolId: string | undefined): StoredTemplate {
  const { selector, minimum, spread, together, lease, parameters } = template;
  parseSelector(selector);
  if (spread && spread.label === together?.label) throw invalid('together.label', 'must differ from spread.label');
  return { poolId, selector, minimum, spread, together, lease, parameters };
}

export function showTemplate(state: State, template: StoredTemplate): Template {
  const { poolId, selector, minimum, spread, together, lease, parameters } = template;
  return { pool: state.pools.get(poolId)?.name, selector, minimum, spread, together, lease, parameters };
}
