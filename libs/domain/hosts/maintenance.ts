import { v5 as uuidOf } from 'uuid';
import { FIRST_BLOCK_IDS, Host, invalid, type HostSelection, type Input } from '#contracts';
import { blocksOf, blocksWith, hasBlock, idsOf, isInMaintenance } from '../model/blocks.js';
import type { HostBlock, HostRecord } from '../model/records.js';
import type { Context, Ending, Events, Rule } from '../model/rule.js';
import { State } from '../model/state.js';
import { parseSelector, selectorText } from '../selectors/selector.js';
import { checkNames } from './conflicts.js';
import { checkNotRetired, checkRoomForBlock, chosenHosts, isMany, outcomeOf, showSelection } from './selection.js';
import type { WithNames } from './spec.js';
import { showBlock, showHostById } from './views.js';

type Request = Input<'hosts.maintain'> & WithNames;

const SCOPES = '6f1c2d0e-5b7a-4c59-9d43-2a8e7b10c3f6';
const SCOPE_LENGTH = 256;
const STAYING_SHOWN = 100;

/** The id of the block of a maintenance that was started with the host's name. */
export const STARTED_BY_NAME = uuidOf('', SCOPES);

/** What a maintenance is started with. Its block's id follows from that, so the same name or selector finds it again. */
function scopeOf(input: Request): { blockId: string; scope?: string } {
  if (!isMany(input)) return { blockId: STARTED_BY_NAME };
  const parts = [selectorText(parseSelector(input.selector)), input.pool && `pool ${input.pool}`];
  const scope = parts.filter(Boolean).join(' in ');
  return { blockId: uuidOf(scope, SCOPES), scope: scope.slice(0, SCOPE_LENGTH) };
}

function* start(state: State, input: Request): Events<Ending<HostSelection>> {
  const { reason } = input;
  if (input.all) throw invalid('all', 'is only for ending maintenance');
  if (reason === undefined) throw invalid('reason', 'is required to start maintenance');
  const hosts = chosenHosts(state, input);
  const { blockId, scope } = scopeOf(input);
  for (const host of hosts) {
    checkNotRetired(host);
    const running = host.blocks.find(({ id }) => id === blockId);
    if (running?.reason === reason) continue;
    if (!running) checkRoomForBlock(host);
    yield { type: 'HostMaintenanceStarted', data: { hostId: host.id, blockId, reason, scope } };
  }
  return outcomeOf(hosts, input);
}

function blocksToEnd(host: HostRecord, blockId: string, input: Request): HostBlock[] {
  const all = blocksOf(host, 'Maintenance');
  const own = all.filter(({ id }) => id === blockId);
  // An event of version 1 does not say what it was started with, so whatever has no block of its own here ends it.
  const chosen = input.all ? all : own.length > 0 ? own : all.filter(({ id }) => id === FIRST_BLOCK_IDS.maintenance);
  // A collision is all that keeps a provisioner from another machine's BMC, so the host must be named.
  return isMany(input) ? chosen : [...chosen, ...blocksOf(host, 'BmcCollision')];
}

function stayingOf(hosts: HostRecord[], context: Context): Pick<HostSelection, 'staying' | 'stayingCount'> {
  const staying = hosts.filter(isInMaintenance);
  if (staying.length === 0) return {};
  return {
    stayingCount: staying.length,
    staying: staying
      .slice(0, STAYING_SHOWN)
      .map((host) => ({ name: host.name, block: showBlock(blocksWith(host, 'maintenance').at(-1)!, context) })),
  };
}

function* end(state: State, input: Request, context: Context): Events<Ending<HostSelection>> {
  const { blockId } = scopeOf(input);
  // A host's labels or pool can have changed since, and it must not be left behind.
  const hosts = chosenHosts(state, input, ({ blocks }) => blocks.some(({ id }) => id === blockId));
  for (const host of hosts) {
    checkNotRetired(host);
    const blocks = blocksToEnd(host, blockId, input);
    if (blocks.length === 0) continue;
    if (hasBlock({ blocks }, 'BmcCollision')) checkNames(state, host, input, 'end the maintenance of');
    yield { type: 'HostMaintenanceEnded', data: { hostId: host.id, blockIds: idsOf(blocks), reason: input.reason } };
  }
  return outcomeOf(
    hosts,
    input,
    stayingOf(
      hosts.map(({ id }) => state.hosts.of(id)),
      context,
    ),
  );
}

const isStart = ({ maintenance, all }: Request): boolean => maintenance ?? !all;

const maintain: Rule<Request, Host | HostSelection> = {
  about: 'host',
  decide: (state, input, context) => (isStart(input) ? start(state, input) : end(state, input, context)),
  show: showHostById,
  showFromEvents(state, ids, input, context) {
    const selection = showSelection(state, ids, input);
    if (!selection || isStart(input)) return selection;
    const hosts = ids.map((id) => state.hosts.of(id));
    return { ...selection, ...stayingOf(hosts, context) };
  },
};

export const maintenanceRules = { 'hosts.maintain': maintain };
