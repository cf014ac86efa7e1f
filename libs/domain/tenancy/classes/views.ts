import { type HostClass, invalid } from '#contracts';
import { found, type Ref, sees } from '../../model/lookup.js';
import { inOrder, pageOf } from '../../model/paging.js';
import type { ClassRecord } from '../../model/records.js';
import { byId, type Context, type Views, withNeeds } from '../../model/rule.js';
import type { State } from '../../model/state.js';
import { showPlace } from '../clusters/views.js';
import { showTemplate } from './template.js';

export function showClass(state: State, record: ClassRecord, context: Context): HostClass {
  const { id, name, tenantId, shared, home, managedBy, template, version, createdAt, deletedAt } = record;
  return {
    id,
    name,
    tenant: state.tenants.of(tenantId).name,
    ...showTemplate(state, template),
    shared,
    home: home && sees(context, tenantId) ? showPlace(state, home) : undefined,
    managedBy,
    version,
    createdAt,
    deletedAt,
  };
}

export const classNamed = (
  state: State,
  tenantId: string | undefined,
  name: string | undefined,
): ClassRecord | undefined => state.classes.withKey(`${tenantId} ${name}`);

export function classFor(
  state: State,
  ref: Ref & { tenant?: string },
  { principal }: Context,
  mayShow: (record: ClassRecord) => boolean,
): ClassRecord {
  if (ref.name !== undefined && ref.id === undefined && !ref.tenant && !principal.tenantId)
    throw invalid('tenant', 'is required');
  const tenantId = ref.tenant === undefined ? principal.tenantId : state.tenants.withKey(ref.tenant)?.id;
  const record = ref.id === undefined ? classNamed(state, tenantId, ref.name) : state.classes.get(ref.id);
  const shown = record && mayShow(record) && (ref.tenant === undefined || record.tenantId === tenantId);
  return found('class', ref, shown ? record : undefined);
}

export const classViews = {
  'classes.get': withNeeds({ loadsEnded: byId }, (state, input, context) =>
    showClass(
      state,
      classFor(state, input, context, ({ shared, tenantId }) => shared || sees(context, tenantId)),
      context,
    ),
  ),
  'classes.list'(state, input, context) {
    const tenantOf = ({ tenantId }: ClassRecord): string => state.tenants.of(tenantId).name;
    const classes = [...state.classes.live()].filter(
      (record) =>
        (record.shared || sees(context, record.tenantId)) && (input.tenant ?? tenantOf(record)) === tenantOf(record),
    );
    const entries = inOrder(classes, (record) => `${tenantOf(record)} ${record.name}`, input);
    return pageOf(entries, input, (record) => showClass(state, record, context));
  },
} satisfies Views;
