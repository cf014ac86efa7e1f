import type { Move } from '#contracts';
import { placementAt } from '../model/facts.js';
import { lookUp, sees, tenantIfAny } from '../model/lookup.js';
import { inOrder, pageOf } from '../model/paging.js';
import type { MoveRecord } from '../model/records.js';
import type { Context, Views } from '../model/rule.js';
import type { State } from '../model/state.js';
import { showPlace } from '../tenancy/clusters/views.js';

export function showMove(state: State, move: MoveRecord): Move {
  const { id, phase, from, to, version, createdAt } = move;
  const classes = (ids: string[], action: 'move' | 'copy'): Move['classes'] =>
    ids.map((classId) => ({ id: classId, name: state.classes.of(classId).name, action }));
  const claims = move.claims.map((named) => {
    const claim = state.claims.get(named.id);
    const copied =
      phase === 'Copying'
        ? claim !== undefined && placementAt(claim, to)?.objectUid !== undefined
        : phase !== 'Aborted';
    const cleared = phase === 'Clearing' ? !claim || !placementAt(claim, from) : phase === 'Done';
    return { ...named, copied, cleared };
  });
  return {
    id,
    tenant: state.tenants.of(move.tenantId).name,
    from: showPlace(state, from),
    to: showPlace(state, to),
    phase,
    claims,
    classes: [...classes(move.classIds, 'move'), ...classes(move.copiedClassIds, 'copy')],
    version,
    createdAt,
  };
}

export const moveFor = (state: State, id: string, context: Context): MoveRecord =>
  lookUp(state.moves, 'move', { id }, ({ tenantId }) => sees(context, tenantId));

export const moveViews = {
  'moves.get': (state, { id }, context) => showMove(state, moveFor(state, id, context)),
  'moves.list'(state, input, context) {
    const tenant = tenantIfAny(state, input.tenant, context);
    const entries = inOrder(state.moves.all(), ({ createdAt, id }) => `${createdAt} ${id}`, input);
    return pageOf(entries, input, (move) => (tenant?.id ?? move.tenantId) === move.tenantId && showMove(state, move));
  },
} satisfies Views;
