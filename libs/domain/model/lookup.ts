import { conflict, invalid, notFound } from '#contracts';
import type { AnyRecord, TenantRecord } from './records.js';
import type { Context } from './rule.js';
import type { State } from './state.js';
import type { Table } from './table.js';

export interface Ref {
  id?: string;
  name?: string;
}

/** What the caller may not see gets the same answer as what does not exist. */
export function found<R extends AnyRecord>(noun: string, { id, name }: Ref, record: R | undefined): R {
  if (id === undefined && name === undefined) throw invalid('name', `is required, or else the ${noun}'s id`);
  if (record && (name === undefined || record.name === name)) return record;
  throw notFound(`there is no ${noun} ${name === undefined ? `with id ${id}` : `named ${name}`}`, { id, name });
}

export function lookUp<R extends AnyRecord>(
  table: Table<R>,
  noun: string,
  ref: Ref,
  mayShow?: (record: R) => boolean,
): R {
  const record = ref.id === undefined ? table.withKey(ref.name ?? '') : table.get(ref.id);
  return found(noun, ref, record && (mayShow?.(record) ?? true) ? record : undefined);
}

/** Whether the caller may know of this tenant's things. */
export const sees = ({ principal }: Context, tenantId: string | undefined): boolean =>
  principal.role !== 'tenant' || principal.tenantId === tenantId;

/** The tenant that a request is about: the caller's own, or the one that staff name. */
export function tenantIfAny(state: State, name: string | undefined, context: Context): TenantRecord | undefined {
  if (name === undefined) return state.tenants.get(context.principal.tenantId);
  return lookUp(state.tenants, 'tenant', { name }, ({ id }) => sees(context, id));
}

export function tenantFor(state: State, name: string | undefined, context: Context): TenantRecord {
  const tenant = tenantIfAny(state, name, context);
  if (!tenant) throw invalid('tenant', 'is required');
  return tenant;
}

/** A thing that does not exist yet is at version 0. */
export function checkVersion(record: AnyRecord | undefined, ifVersion: number | undefined): void {
  const version = record?.version ?? 0;
  if (ifVersion === undefined || ifVersion === version) return;
  const now = record ? `${record.kind} ${record.name} is at version ${version}` : 'it does not exist';
  throw conflict(`${now}, not ${ifVersion}; read it again`, { field: 'ifVersion', version });
}

/** "a, b, c and 4 more" */
export function someOf(names: readonly string[]): string {
  return names.slice(0, 5).join(', ') + (names.length > 5 ? ` and ${names.length - 5} more` : '');
}
