import { failedPrecondition, invalid, limits, type HostSelection, type Input } from '#contracts';
import { checkVersion, lookUp } from '../model/lookup.js';
import type { HostRecord } from '../model/records.js';
import type { Ending } from '../model/rule.js';
import { State } from '../model/state.js';
import { matchesTerms, parseSelector } from '../selectors/selector.js';

export type OneOrMany = Pick<Input<'hosts.retire'>, 'id' | 'name' | 'selector' | 'pool' | 'ifVersion'>;

export const isMany = ({ selector, pool }: OneOrMany): boolean => selector !== undefined || pool !== undefined;

export function oneHost(state: State, input: OneOrMany): HostRecord {
  const host = lookUp(state.hosts, 'host', input);
  checkVersion(host, input.ifVersion);
  return host;
}

/** `also` adds hosts to those that a selector matches. */
export function chosenHosts(state: State, input: OneOrMany, also?: (host: HostRecord) => boolean): HostRecord[] {
  if (!isMany(input)) return [oneHost(state, input)];
  if (input.id ?? input.name ?? input.ifVersion) throw invalid('selector', 'cannot go with a name, an id or ifVersion');
  const terms = parseSelector(input.selector);
  // An unset shell variable must not retire the fleet.
  if (input.selector !== undefined && terms.length === 0)
    throw invalid('selector', 'is empty, and would match every host');
  const poolId = input.pool && lookUp(state.pools, 'pool', { name: input.pool }).id;
  return [...state.hosts.live()].filter(
    (host) =>
      ((poolId ?? host.spec.poolId) === host.spec.poolId && matchesTerms(terms, host.spec.labels)) || also?.(host),
  );
}

export const selectionOf = (hosts: HostRecord[]): HostSelection => ({
  count: hosts.length,
  names: hosts.slice(0, limits.pageItems).map(({ name }) => name),
});

export const outcomeOf = (
  hosts: HostRecord[],
  input: OneOrMany,
  more?: Partial<HostSelection>,
): Ending<HostSelection> => (isMany(input) ? { result: { ...selectionOf(hosts), ...more } } : hosts[0]!.id);

export const showSelection = (state: State, ids: string[], input: OneOrMany): HostSelection | undefined =>
  isMany(input) ? selectionOf(ids.map((id) => state.hosts.of(id))) : undefined;

export function checkNotRetired(host: HostRecord): void {
  if (host.state === 'Retired') throw failedPrecondition(`${host.name} is retired; restore it first`);
}

export function checkRoomForBlock({ name, blocks }: HostRecord): void {
  if (blocks.length >= limits.blocks)
    throw failedPrecondition(
      `${name} has ${limits.blocks} blocks already; end some first. To see them, run: hostledger host get ${name}`,
    );
}
