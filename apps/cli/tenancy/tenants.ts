import { type Command, InvalidArgumentError } from 'commander';
import type { Tenant } from '#contracts';
import { FILE_FLAG } from '../input/document.js';
import { type Fields, isFields, patched } from '../input/fields.js';
import { unset } from '../input/flags.js';
import { integer, list, repeatable, target, withEntry } from '../input/values.js';
import { ID, keyValues, NAME, place } from '../output/cells.js';
import { type ApplyFlags, defineResource } from './resource.js';

const placeKey = (one: Fields): string => `${one.cluster}/${one.namespace}`;

const namespace = repeatable<Fields[]>((text, earlier = []) => {
  const [where = '', option, ...more] = text.split(':');
  if (more.length > 0 || ![undefined, 'hand-off', 'no-hand-off'].includes(option)) {
    throw new InvalidArgumentError('It must be CLUSTER/NAMESPACE, with :hand-off or :no-hand-off if you like.');
  }
  const handOff = option && option === 'hand-off';
  if (earlier.some((one) => placeKey(one) === where && one.handOff === !handOff && handOff !== undefined))
    throw new InvalidArgumentError(`${where} is given twice, with and without hand-off.`);
  return [...earlier, { ...target(where), handOff }];
});

const grant = repeatable<Fields[]>((text, earlier = []) => {
  const [name, ...terms] = text.split(/[:,]/);
  let entry: Fields = earlier.findLast((one) => one.name === name) ?? { name };
  for (const term of terms) {
    const [, key, value] = /^(max|borrow|weight)=(\d+(?:\.\d+)?|none)$/.exec(term) ?? [];
    if (!key) throw new InvalidArgumentError('It must be like gpu, gpu:max=8,borrow=32,weight=2 or gpu:max=none.');
    entry = withEntry<unknown>(entry, key, value === 'none' ? null : Number(value));
  }
  return [...earlier, entry];
});

/** The list with some entries added or changed, and some removed. `undefined` if no flag touches it. */
function edited(current: unknown, added: unknown, removed: unknown, keyOf: (entry: Fields) => string): unknown {
  if (!added && !removed) return undefined;
  const entriesOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isFields) : []);
  const entries = new Map(entriesOf(current).map((entry) => [keyOf(entry), entry]));
  for (const entry of entriesOf(added)) entries.set(keyOf(entry), patched(entries.get(keyOf(entry)) ?? {}, entry));
  for (const key of Array.isArray(removed) ? removed : []) {
    if (!entries.delete(String(key))) throw new Error(`cannot remove ${String(key)}, which the tenant does not have`);
  }
  return [...entries.values()];
}

const changes = (flags: ApplyFlags, current: Fields): Fields => ({
  namespaces: edited(current.namespaces, flags.namespace, flags.removeNamespace, placeKey),
  pools: edited(current.pools, flags.pool, flags.removePool, (one) => String(one.name)),
  maxOpenClaims: flags.maxOpenClaims,
  maxStoredBytes: flags.maxStoredBytes,
});

function grantText({ name, max, borrow, weight }: Tenant['pools'][number]): string {
  const terms = keyValues({
    ...(max !== undefined && { max }),
    ...(borrow !== undefined && { borrow }),
    ...(weight !== 1 && { weight }),
  });
  return terms ? `${name}:${terms}` : name;
}

const poolsText = ({ pools }: Tenant): string => pools.map(grantText).join(' ');
const namespacesText = ({ namespaces }: Tenant): string =>
  namespaces.map((each) => place(each) + (each.handOff ? ':hand-off' : '')).join(' ');

export function define(tenant: Command): void {
  defineResource(tenant, {
    kind: 'tenants',
    sample: 'team-a',
    examples: [
      'hostledger tenant apply team-a --namespace dev/team-a',
      'hostledger tenant apply team-a --pool default:max=20 --pool gpu:max=4,weight=2',
    ],
    columns: [
      NAME,
      { title: 'pools', value: poolsText },
      { title: 'namespaces', value: namespacesText },
      { title: 'max open claims', value: (one) => one.maxOpenClaims, wide: true },
      { title: 'max stored bytes', value: (one) => one.maxStoredBytes, wide: true },
      ID,
    ],
    withFlags: (apply) =>
      apply
        .option(...FILE_FLAG)
        .option('--namespace <cluster/namespace>', 'Give it a namespace; add :hand-off for Metal3', namespace)
        .option('--remove-namespace <cluster/namespace>', 'Take a namespace away', list)
        .option(
          '--pool <name[:max=n,borrow=n,weight=n]>',
          'Let it draw on a pool (a new tenant without any: default)',
          grant,
        )
        .option('--remove-pool <name>', 'No longer let it', list)
        .option('--max-open-claims <n>', 'The most claims that it may have at once', integer)
        .option('--max-stored-bytes <n>', 'The budget for its claims and classes (default: 64 MiB)', integer)
        .option(...unset('maxStoredBytes')),
    changes,
    kept: ['pools', 'namespaces'],
    texts: (one) => ({ pools: poolsText(one) || undefined, namespaces: namespacesText(one) || undefined }),
  });
}
