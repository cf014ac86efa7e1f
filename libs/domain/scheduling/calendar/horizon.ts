import { Bitset } from '../../collections/bitset.js';
import { countWhile } from '../../collections/count-while.js';
import { RecentMap } from '../../collections/recent-map.js';
import type { ClaimRecord, HostRecord } from '../../model/records.js';
import { State } from '../../model/state.js';
import { Slots } from '../match/slots.js';
import { COST, Meter } from '../work.js';
import { calendarOf, type Slice } from './calendar.js';
import { msOf, overAt, poolTerms, preemptibleAt } from './terms.js';

const SETS = 16;

/** The slots that are spoken for from some time on, earliest first, and the sets of those before a few given times. */
class Horizons {
  readonly #times: Float64Array;
  readonly #slots: number[];
  readonly #sets = new RecentMap<number, Bitset>(SETS);

  constructor(
    private readonly capacity: number,
    entries: [time: number, slot: number][],
  ) {
    entries.sort(([a], [b]) => a - b);
    this.#times = Float64Array.from(entries, ([time]) => time);
    this.#slots = entries.map(([, slot]) => slot);
  }

  before(time: number, meter: Meter): Bitset | undefined {
    const count = countWhile(this.#times, (one) => one < time);
    if (count === 0) return undefined;
    return this.#sets.of(count, () => {
      const set = new Bitset(this.capacity);
      for (let at = 0; at < count; at++) set.add(this.#slots[at]!);
      meter.spent += count * COST.slot;
      return set;
    });
  }
}

function firstSlice(slices: Iterable<Slice>, exceptId?: string): number {
  let first = Infinity;
  for (const { claimId, from } of slices) if (claimId !== exceptId) first = Math.min(first, from);
  return first;
}

const cached = new WeakMap<Slots, { key: string; reserved: Horizons; drained: Horizons }>();

export function horizonsOf(state: State, slots: Slots): { reserved: Horizons; drained: Horizons } {
  const calendar = calendarOf(state);
  const key = `${calendar.version} ${slots.hosts.length}`;
  const known = cached.get(slots);
  if (known?.key === key) return known;
  const of = (times: [hostId: string, time: number][]): Horizons => {
    slots.meter.spent += times.length * 4 * COST.record;
    const entries: [number, number][] = [];
    for (const [id, time] of times) {
      const slot = slots.slotOf(id);
      if (slot !== undefined) entries.push([time, slot]);
    }
    return new Horizons(slots.capacity, entries);
  };
  const made = {
    key,
    reserved: of(Array.from(calendar.slices.entries(), ([id, slices]) => [id, firstSlice(slices)])),
    drained: of(Array.from(calendar.drained, (id) => [id, msOf(state.hosts.of(id).planned?.[0]?.from)])),
  };
  cached.set(slots, made);
  return made;
}

/** Until when a host must have no reservation, and no planned maintenance, for a claim that gets it at `at`. */
function needsOf(state: State, claim: ClaimRecord, at: number): { unreserved: number; undrained: number } {
  const pool = state.pools.of(claim.poolId);
  const terms = poolTerms(pool);
  const over = overAt(pool, claim, at);
  // The millisecond keeps a pre-emptible claim off a host that is wanted this instant.
  const givenUp = claim.request.preemptible ? Math.min(over, preemptibleAt(terms, claim, at) + 1) : over;
  return { unreserved: Math.max(givenUp, at + 1) + terms.turnaround, undrained: over };
}

/** Whether a claim that got this host at `at` would be out of the way in time. */
export function isOpenTo(state: State, host: HostRecord, claim: ClaimRecord, at: number): boolean {
  const { unreserved, undrained } = needsOf(state, claim, at);
  return (
    firstSlice(calendarOf(state).slices.get(host.id), claim.id) >= unreserved &&
    msOf(host.planned?.[0]?.from) >= undrained
  );
}

/** Those of the slots that are open to the claim. With nothing on the calendar, that is the same set. */
export function openAmong(state: State, slots: Slots, among: Bitset, claim: ClaimRecord, at: number): Bitset {
  if (calendarOf(state).isEmpty) return among;
  const { unreserved, undrained } = needsOf(state, claim, at);
  const { reserved, drained } = horizonsOf(state, slots);
  const closed = [reserved.before(unreserved, slots.meter), drained.before(undrained, slots.meter)];
  if (!closed[0] && !closed[1]) return among;
  const open = among.copy();
  slots.meter.spent += 3 * open.words.length;
  for (const set of closed) if (set) open.andNot(set);
  for (const id of claim.reservation?.hostIds ?? []) {
    const slot = slots.slotOf(id);
    if (slot !== undefined && among.has(slot) && isOpenTo(state, slots.hosts[slot]!, claim, at)) open.add(slot);
  }
  return open;
}
