import type { HostSpec } from '#contracts';
import { boundOf, needOf } from '../model/facts.js';
import type { ClaimRecord } from '../model/records.js';
import type { State } from '../model/state.js';
import { type Candidates, compareHosts, compareSize, type Group, valueOf } from './candidates.js';
import { matchesFilter, ruleOf } from './filter.js';

type Picked = [spec: HostSpec, id: string][];

export const NO_HOSTS: ReadonlySet<string> = new Set();

/** How many hosts the claim must get next, all or none. Each replacement is served by itself, and before any growth. */
export function nextNeedOf(claim: ClaimRecord): number {
  if (claim.waits[0]?.cause !== 'Replacement') return needOf(claim);
  // With no host left to fix its group, a single one could tie it to a group that is too small for the rest.
  return ruleOf(claim, 'together') && boundOf(claim).length === 0 ? claim.metCount : 1;
}

/** The groups that the claim may draw on: once it has hosts, only theirs. */
function groupsFor(state: State, claim: ClaimRecord, { groups, filter }: Candidates): Iterable<Group> {
  const first = filter.togetherLabel === undefined ? undefined : boundOf(claim)[0];
  if (!first) return groups.values();
  const group = groups.get(valueOf(state.hosts.of(first.hostId).spec, filter.togetherLabel));
  return group ? [group] : [];
}

/** How many more hosts the spread allows on each value. */
function spreadRoom(state: State, claim: ClaimRecord): (value: string) => number {
  const spread = ruleOf(claim, 'spread');
  if (!spread) return () => Infinity;
  const used = new Map<string, number>();
  for (const { hostId } of boundOf(claim)) {
    const value = valueOf(state.hosts.of(hostId).spec, spread.label);
    used.set(value, (used.get(value) ?? 0) + 1);
  }
  return (value) => spread.maxPerValue - (used.get(value) ?? 0);
}

/** The smallest hosts lie in the first `need` cells that can give any, so the others are never visited. */
function pickInGroup(group: Group, need: number, room: (value: string) => number, barred: ReadonlySet<string>): Picked {
  const picked: Picked = [];
  let cells = 0;
  for (const cell of group.heads.values()) {
    const before = picked.length;
    const allowed = Math.min(need, room(cell.value));
    for (const [spec, id] of cell.free.entries()) {
      if (picked.length - before >= allowed) break;
      if (!barred.has(id)) picked.push([spec, id]);
    }
    if (picked.length > before && ++cells === need) break;
  }
  return picked.sort(([a], [b]) => compareHosts(a, b)).slice(0, need);
}

/** More hosts, then smaller ones, then the fuller group, which leaves roomy ones for larger claims. */
function compareOffers(a: { picked: Picked; group: Group }, b: { picked: Picked; group: Group }): number {
  const [largestA, largestB] = [a.picked.at(-1)![0], b.picked.at(-1)![0]];
  return (
    b.picked.length - a.picked.length ||
    compareSize(largestA, largestB) ||
    a.group.free - b.group.free ||
    compareHosts(largestA, largestB)
  );
}

/** The best free hosts for a claim, within its hard rules. Fewer than it needs when it cannot be met. */
export function pick(state: State, claim: ClaimRecord, candidates: Candidates, barred = NO_HOSTS): string[] {
  const need = nextNeedOf(claim);
  const room = spreadRoom(state, claim);
  let best: { picked: Picked; group: Group } | undefined;
  for (const group of groupsFor(state, claim, candidates)) {
    if (group.free < (best?.picked.length ?? 1)) continue;
    const offer = { picked: pickInGroup(group, need, room, barred), group };
    if (offer.picked.length > 0 && (!best || compareOffers(offer, best) < 0)) best = offer;
  }
  return best?.picked.map(([, id]) => id) ?? [];
}

/** Whether the claim could be met if every matching host were free. */
export function poolCouldMeet(state: State, claim: ClaimRecord, candidates: Candidates): boolean {
  const perValue = ruleOf(claim, 'spread')?.maxPerValue ?? Infinity;
  // Hosts that it holds count for it, also those that no longer match.
  const strays = boundOf(claim).filter(
    ({ hostId }) => !matchesFilter(candidates.filter, state.hosts.of(hostId)),
  ).length;
  for (const group of groupsFor(state, claim, candidates)) {
    let possible = strays;
    for (const cell of group.cells.values()) {
      possible += Math.min(cell.total, perValue);
      if (possible >= claim.request.count) return true;
    }
  }
  return false;
}
