import type { HostSpec } from '#contracts';
import { compareText, type SortedMap, sortedMap } from '../collections/sorted-map.js';
import { isFree } from '../model/facts.js';
import type { HostRecord } from '../model/records.js';
import { labelOf } from '../selectors/selector.js';
import type { Filter } from './filter.js';

/** The scarcest resource counts first, so that a plain request does not take the GPU machine. */
export const compareSize = ({ hardware: a }: HostSpec, { hardware: b }: HostSpec): number =>
  (a?.gpus ?? 0) - (b?.gpus ?? 0) ||
  (a?.memoryMiB ?? 0) - (b?.memoryMiB ?? 0) ||
  (a?.cpus ?? 0) - (b?.cpus ?? 0) ||
  (a?.diskGiB ?? 0) - (b?.diskGiB ?? 0);

export const compareHosts = (a: HostSpec, b: HostSpec): number => compareSize(a, b) || compareText(a.name, b.name);

/** The hosts with one value of the spread label. */
export interface Cell {
  value: string;
  total: number;
  free: SortedMap<HostSpec, string>;
}

/** The hosts with one value of the together label. */
export interface Group {
  free: number;
  cells: Map<string, Cell>;
  /** The cells that have free hosts, by their smallest. */
  heads: SortedMap<HostSpec, Cell>;
}

export const valueOf = ({ labels }: HostSpec, label: string | undefined): string =>
  label === undefined ? '' : (labelOf(labels, label) ?? '');

/** The hosts that match one filter, kept current as hosts change, with the free ones smallest first. */
export class Candidates {
  readonly groups = new Map<string, Group>();
  total = 0;
  free = 0;

  constructor(
    readonly key: string,
    readonly filter: Filter,
  ) {}

  toggle(host: HostRecord, present: boolean): void {
    const amount = present ? 1 : -1;
    const group = this.#group(valueOf(host.spec, this.filter.togetherLabel));
    const cell = this.#cell(group, valueOf(host.spec, this.filter.spreadLabel));
    this.total += amount;
    cell.total += amount;
    if (!isFree(host)) return;
    this.free += amount;
    group.free += amount;
    const oldHead = cell.free.minKey();
    if (present) cell.free.set(host.spec, host.id);
    else cell.free.delete(host.spec);
    const newHead = cell.free.minKey();
    if (oldHead === newHead) return;
    if (oldHead) group.heads.delete(oldHead);
    if (newHead) group.heads.set(newHead, cell);
  }

  #group(value: string): Group {
    let group = this.groups.get(value);
    if (!group) this.groups.set(value, (group = { free: 0, cells: new Map(), heads: sortedMap(compareHosts) }));
    return group;
  }

  #cell(group: Group, value: string): Cell {
    let cell = group.cells.get(value);
    if (!cell) group.cells.set(value, (cell = { value, total: 0, free: sortedMap(compareHosts) }));
    return cell;
  }
}
