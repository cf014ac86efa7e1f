import { invalid } from '#contracts';
import { checkPeriod, positionBefore } from '../queries/times.js';
import type { AuditContext } from './context.js';

export interface When {
  at?: string;
  position?: number;
  since?: string;
  until?: string;
}

/**
 * A moment or a period, in positions. Something falls in it if it began by `last`, and either lasted beyond `first`
 * or began after `before`. Those two differ when events share the instant at which a period starts.
 */
export interface Window {
  before: number;
  first: number;
  last: number;
}

export const fallsIn = ({ before, first, last }: Window, from: number, until = Infinity): boolean =>
  from <= last && (until > first || from > before);

/** That of the last event before a time, or up to it. Events' times are whole milliseconds. */
const positionAt = ({ db, head }: AuditContext, comparison: '<' | '<=', time: string): Promise<number> =>
  positionBefore(db, Date.parse(time) + (comparison === '<=' ? 1 : 0), head);

export async function momentOf(context: AuditContext, { at, position }: When): Promise<number> {
  if (at !== undefined && position !== undefined) throw invalid('position', 'cannot be given together with at');
  if ((position ?? 0) > context.head) throw invalid('position', `is beyond the ledger's last event, ${context.head}`);
  return position ?? (at === undefined ? context.head : positionAt(context, '<=', at));
}

/** All of history, if nothing is said. */
export async function windowOf(context: AuditContext, when: When): Promise<Window> {
  const { at, position, since, until } = when;
  if (at !== undefined || position !== undefined) {
    if (since ?? until) throw invalid(since ? 'since' : 'until', 'cannot be given together with at or position');
    const moment = await momentOf(context, when);
    return { before: moment, first: moment, last: moment };
  }
  checkPeriod(when);
  return {
    before: since ? await positionAt(context, '<', since) : 0,
    first: since ? await positionAt(context, '<=', since) : 0,
    last: until ? await positionAt(context, '<', until) : context.head,
  };
}
