import { type Command, InvalidArgumentError } from 'commander';
import type { Tenant } from '#contracts';
import { FILE_FLAG } from '../input/document.js';
import { type Fields, isFields, patched } from '../input/fields.js';
import { integer, list, target } from '../input/values.js';
import { ID, keyValues, NAME, place } from '../output/cells.js';
import { type ApplyFlags, defineResource } from './resource.js';

function namespace(text: string, earlier: Fields[] = []): Fields[] {
  const [where = '', option, ...more] = text.split(':');
  if (more.length > 0 || ![undefined, 'hand-off', 'no-hand-off'].includes(option)) {
    throw new InvalidArgumentError('It must be CLUSTER/NAMESPACE, with :hand-off or :no-hand-off if you like.');
  }
  return [...earlier, { ...target(where), handOff: option && option === 'hand-off' }];
}

function grant(text: string, earlier: Fields[] = []): Fields[] {
  const [name, ...terms] = text.split(/[:,]/);
  const entries = terms.map((term) => {
    const [, key, value] = /^(max|weight)=(\d+(?:\.\d+)?|none)$/.exec(term) ?? [];
    if (!key) throw new InvalidArgumentError('It must be like gpu, gpu:max=8,weight=2 or gpu:max=none.');
    return [key, value === 'none' ? null : Number(value)];
  });
  return [...earlier, { name, ...Object.fromEntries(entries) }];
}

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
  namespaces: edited(
    current.namespaces,
    flags.namespace,
    flags.removeNamespace,
    (one) => `${one.cluster}/${one.namespace}`,
  ),
  pools: edited(current.pools, flags.pool, flags.removePool, (one) => String(one.name)),
  maxOpenClaims: flags.maxOpenClaims,
});

function grantText({ name, max, weight }: Tenant['pools'][number]): string {
  const terms = keyValues({ ...(max !== undefined && { max }), ...(weight !== 1 && { weight }) });
  return terms ? `${name}:${terms}` : name;
}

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
      { title: 'pools', value: (one) => one.pools.map(grantText).join(' ') },
      {
        title: 'namespaces',
        value: (one) => one.namespaces.map((each) => place(each) + (each.handOff ? ':hand-off' : '')).join(' '),
      },
      { title: 'max open claims', value: (one) => one.maxOpenClaims, wide: true },
      ID,
    ],
    withFlags: (apply) =>
      apply
        .option(...FILE_FLAG)
        .option('--namespace <cluster/namespace>', 'Give it a namespace; add :hand-off for Metal3', namespace)
        .option('--remove-namespace <cluster/namespace>', 'Take a namespace away', list)
        .option('--pool <name[:max=n,weight=n]>', 'Let it draw on a pool (a new tenant without any: default)', grant)
        .option('--remove-pool <name>', 'No longer let it', list)
        .option('--max-open-claims <n>', 'The most claims that it may have at once', integer),
    changes,
  });
}
