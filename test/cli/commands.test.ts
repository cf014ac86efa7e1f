import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseCsv } from 'csv-parse/sync';
import { afterAll, describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { startStack } from '../support/index.js';
import { hostledger, hostledgerJson, inProcess, inProcessJson, type RunOptions, scratchFile, start } from './run.js';

const stack = await startStack();
afterAll(stack.stop);
const { admin, adminConfig: config } = stack;
const run = (args: string | string[], options?: RunOptions) => inProcess(args, { config, ...options });
const json = (args: string | string[], options?: RunOptions) => inProcessJson(args, { config, ...options });
const names = (things: { name: string }[]) => things.map(({ name }) => name);

/** A pool, its hosts NAME-1 and so on, and a tenant of the same name. */
async function team(name: string, hosts: number) {
  await admin.pools.apply({ name, cleaning: 'none' });
  await admin.tenants.apply({ name, pools: [{ name }] });
  const register = (_: unknown, at: number) =>
    admin.hosts.register({ name: `${name}-${at + 1}`, pool: name, labels: { rack: name } });
  await Promise.all(Array.from({ length: hosts }, register));
  return { config: await stack.principal({ role: 'tenant', tenant: name }) };
}

describe('hosts', () => {
  it('registers, changes, quarantines, restores, cleans and retires one', async () => {
    const file = scratchFile(
      'host.yaml',
      '\ufeffname: n1\r\nlabels: { a: b, example.com/c: d }\r\nbootMACAddress: 52:54:00:12:00:01\r\n',
    );
    await json(`host register -f ${file} --bmc ipmi://192.0.2.1 --cpus 8`);
    expect(
      await json('host update n1 --label e=f --unset labels.example.com/c --gpus 2 --transport http'),
    ).toMatchObject({
      labels: { a: 'b', e: 'f' },
      hardware: { cpus: 8, gpus: 2 },
    });
    expect((await admin.hosts.get({ name: 'n1' })).labels).not.toHaveProperty(['example.com/c']);
    await json(['host', 'quarantine', 'n1', '--reason', '-old disk']);

    // What `status` says to run must work as it is printed.
    for (const state of ['Dirty', 'Available']) {
      const [, command] = /hostledger (host \w+ n1.*)/.exec((await run('status')).stdout)!;
      expect((await run(command!)).stdout).toContain(`Host n1 is ${state}`);
    }
    const { id } = await json('host retire n1 --reason old');
    expect((await run(`host get ${id}`)).stdout).toMatch(/State: +Retired/);
  });

  it('refuses a second record of one machine with status 1, naming the first', async () => {
    await admin.hosts.register({ name: 'first', bmc: { address: 'ipmi://192.0.2.2' } });
    const refused = await run('host register second --bmc redfish://192.0.2.2');
    expect(refused).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(/^Error: .*first.*\(Conflict\)/s) });
  });

  it('maintains a rack, but not on a dry run, and never by an empty selector', async () => {
    await team('rack', 2);
    const inMaintenance = async () => names((await json('host list --pool rack --maintenance')).items);
    expect((await run('host maintain -l rack=rack --reason x --dry-run')).stdout).toContain('2 hosts would be');
    expect((await run(['host', 'retire', '-l', '', '--reason', 'x'])).status).toBe(2);
    expect(await inMaintenance()).toEqual([]);
    await json('host maintain -l rack=rack --reason x');
    expect((await run('host maintain rack-1 --end')).stdout).toMatch(/rack-1 stays in maintenance:\n.*for rack=rack/);
    await json('host maintain rack-1 --end --all');
    expect(await inMaintenance()).toEqual(['rack-2']);
  });

  it('lists past the end of a page, and goes on from --limit', async () => {
    await team('many', 1001);
    expect((await json('host list --pool many')).items).toHaveLength(1001);
    const { next } = await json('host list --pool many --limit 1000');
    expect(names((await json(['host', 'list', '--pool', 'many', '--page', next])).items)).toEqual(['many-999']);
    expect((await run('host list --pool many --limit 1000 -o csv')).stderr).toContain(`--page ${next}`);
  });

  it('loads neither Nest, nor schemas, nor the database for a list', async () => {
    const dir = join(stack.dir, 'coverage');
    mkdirSync(dir);
    await hostledger('host list --limit 1', { config, env: { NODE_V8_COVERAGE: dir } });
    const loaded = readFileSync(join(dir, readdirSync(dir)[0]!), 'utf8');
    const packages = new Set([...loaded.matchAll(/node_modules\/([^/]+)/g)].map(([, name]) => name));
    expect([...packages].sort()).toEqual([
      'commander',
      'ensure-string',
      'fast-string-truncated-width',
      'fast-string-width',
      'nats',
      'nkeys.js',
      'parse-duration',
      'tweetnacl',
    ]);
  });
});

describe("a user's text", () => {
  const reason = '=cmd|x \u001b[2J\u009b\u0007 "no", more';

  it.each(['table', 'wide', 'json', 'yaml', 'csv'])('stays text in -o %s', async (format) => {
    await admin.hosts.register({ name: 'odd', bootMACAddress: '52:54:00:12:00:02' });
    await admin.hosts.quarantine({ name: 'odd', reason });
    const { stdout } = await run(`host get odd -o ${format}`);
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    if (format === 'csv')
      expect(parseCsv(stdout, { columns: true })).toMatchObject([
        { quarantine: expect.stringMatching(/^'=cmd.*"no", more$/) },
      ]);
    else if (format === 'table' || format === 'wide') expect(stdout).toContain('\\u001b[2J');
    else
      expect(parseYaml(stdout, { version: '1.1' })).toMatchObject({
        quarantine: { reason },
        bootMACAddress: '52:54:00:12:00:02',
      });
  });
});

describe('claims', () => {
  it('waits, says why, and returns when the hosts are free; the history tells it all', async () => {
    const tenant = await team('wait', 3);
    await json('claim create first --pool wait --count 2 --wait', tenant);
    const second = start('claim create second --pool wait --count 3 --wait -o json', tenant);
    await second.waitFor(/needs 3; 3 match; 2 are held, 1 free/);
    expect(await json('claim release first --reason done --wait', tenant)).toMatchObject({ phase: 'Released' });
    const { status, stdout } = await second.ended;
    expect([status, JSON.parse(stdout).hosts.length]).toEqual([0, 3]);

    const who = tenant.config.name;
    expect((await run('history host wait-1 --since 1h')).stdout).toMatch(
      new RegExp(
        `admin +Host wait-1 was registered.*${who} +Claim wait/first got.*released: done.*Claim wait/second got`,
        's',
      ),
    );
    expect((await run('history claim first', tenant)).stdout).toMatch(/asked for 2 hosts.*is over/s);
  });

  it('fails when the time is up, when the claim ends, and with --now', async () => {
    const tenant = await team('fail', 1);
    await admin.claims.create({ tenant: 'fail', name: 'holder', pool: 'fail' });
    expect(await run('claim create a --pool fail --wait --timeout 200ms', tenant)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('not Ready yet'),
    });
    expect(await run('claim create b --pool fail --wait --max-wait 200ms', tenant)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('will never be Ready'),
    });
    expect((await run('claim create c --pool fail --now', tenant)).status).toBe(1);
    expect(names((await json('claim list --waiting', tenant)).items)).toEqual(['a']);
  });

  it('grows, shrinks, replaces, renews and adopts', async () => {
    const tenant = await team('grow', 5);
    await json('class apply small --pool grow --lease 1d', tenant);
    await json('claim create c --class small --parameter a=1 --parameter b=x=y', tenant);
    expect(await json('claim update c --count 3 --parameter c=3 --unset parameters.a', tenant)).toMatchObject({
      count: 3,
    });
    expect((await admin.claims.get({ tenant: 'grow', name: 'c' })).parameters).toEqual({ b: 'x=y', c: '3' });
    await json('claim update c --count 2 --shed grow-1', tenant);
    expect(names((await json('claim replace c --host grow-2 --reason dead', tenant)).hosts).sort()).toEqual([
      'grow-1',
      'grow-3',
    ]);
    expect(await json('claim renew c --until 2099-01-01', tenant)).toMatchObject({
      expiresAt: '2099-01-01T00:00:00.000Z',
    });
    expect(names((await json('claim adopt old -t grow --host grow-4,grow-5')).hosts)).toEqual(['grow-4', 'grow-5']);
    expect((await run('pool capacity', tenant)).stdout).toMatch(/HELD.*\ngrow +4 +- +0/);
  });
});

it("takes a claim's tenant from the file of an update, and refuses the file of another claim", async () => {
  await admin.tenants.apply({ name: 'filed' });
  await admin.claims.create({ tenant: 'filed', name: 'c', count: 50, parameters: { a: '1' } });
  const update = (text: string) => `claim update c -f ${scratchFile('claim.yaml', `tenant: filed\n${text}`)}`;
  expect(await run(update('name: other\ncount: 1'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('the file says other'),
  });
  expect(await json(update('parameters: { b: x }'))).toMatchObject({ count: 50, parameters: { a: '1', b: 'x' } });
});

it.each([
  ['host update any --bmc=', '--bmc is empty; to remove a field, use --unset'],
  ['host update any --mac=', '--mac is empty'],
  ['host import any.csv --prefix=', '--prefix must be'],
])('takes no unset variable for a value in `%s`', async (line, message) => {
  expect(await run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

it('loses no parameter to an update at the same time', async () => {
  await admin.tenants.apply({ name: 'racing' });
  await admin.claims.create({ tenant: 'racing', name: 'c', count: 50 });
  const keys = ['a', 'b', 'c', 'd'];
  const runs = await Promise.all(
    keys.map((key) => hostledger(`claim update c -t racing --parameter ${key}=1`, { config })),
  );
  const { parameters } = await admin.claims.get({ tenant: 'racing', name: 'c' });
  expect(Object.keys(parameters).sort()).toEqual(keys.filter((_, n) => runs[n].status === 0));
});

describe('apply', () => {
  it('changes only what flags name, and sets everything from a file', async () => {
    await json('cluster apply east --host-selector site=east');
    await json('tenant apply edit --namespace east/a:hand-off --pool default:max=5,weight=2');
    const { stdout: saved } = await run('tenant get edit -o yaml');
    const edited = await json('tenant apply edit --namespace east/b --pool default:max=none');
    expect(edited.namespaces).toEqual([
      { cluster: 'east', namespace: 'a', handOff: true },
      { cluster: 'east', namespace: 'b' },
    ]);
    expect(edited.pools).toEqual([{ name: 'default', weight: 2 }]);
    expect(await hostledgerJson('tenant apply -f -', { config, input: saved })).toEqual({
      ...parseYaml(saved),
      version: 3,
    });
    expect((await run('tenant apply edit')).stdout).toBe('Tenant edit is unchanged\n');
    await json('tenant delete edit');
    expect(await json('cluster apply east --unset host-selector')).not.toHaveProperty('hostSelector');
  });

  it.each([
    ['cleening: none', 'cleening: is not a known field'],
    ['name: other', 'the file says other'],
    ['cleaning: none\n---\ncleaning: none', 'one object'],
    ['a: 1\nb: [', 'line 2: it cannot be read as YAML or JSON'],
    ['a: &a [*a]', 'aliases expand too far'],
    [`a: ${'x'.repeat(1 << 20)}`, 'larger than 1 MiB'],
  ])('refuses the bad file %#', async (input, message) => {
    expect((await run(`pool apply bad -f ${scratchFile('pool.yaml', input)}`)).stderr).toContain(message);
  });

  it('refuses standard input that is too large', async () => {
    const { stderr } = await hostledger('pool apply bad -f -', { config, input: 'x'.repeat(2 << 20) });
    expect(stderr).toContain('cannot read standard input: it is larger than 1 MiB');
  });
});

it('saves a credential for its owner alone, overwrites none, and revokes it', async () => {
  const path = join(stack.dir, 'auditor.json');
  expect((await run(`principal create audit --role auditor --expires 90d --save ${path}`)).stdout).toBe('');
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect((await run(`principal create audit-2 --role auditor --save ${path}`)).status).toBe(1);
  expect(names((await json(`--config ${path} principal list`)).items)).not.toContain('audit-2');
  await json('principal revoke audit');
  expect((await run('principal self', { config: path })).stderr).toContain('Unauthenticated');
});

it('watches events, a line each, until it is stopped', async () => {
  const watch = start('events watch --type PoolApplied -o json', { config });
  await watch.waitFor(/Watching/);
  for (const name of ['w1', 'w2']) await admin.pools.apply({ name });
  await watch.waitFor(/w2/);
  const { status, stdout } = await watch.stop('SIGINT');
  expect([
    status,
    ...stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).data.spec.name),
  ]).toEqual([0, 'w1', 'w2']);
  expect((await run('events list --limit 2')).stdout).toMatch(/Pool w1.*\n.*Pool w2/);
});

it('tells of a move that is aborted while it waits', async () => {
  await admin.clusters.apply({ name: 'west' });
  await admin.tenants.apply({
    name: 'mover',
    namespaces: ['a', 'b'].map((namespace) => ({ cluster: 'west', namespace })),
  });
  await admin.claims.create({ tenant: 'mover', name: 'c', target: { cluster: 'west', namespace: 'a' } });
  expect((await run('move --from west/a --to west/b --dry-run')).stdout).toContain('would take 1 claim');
  const move = start('move --from west/a --to west/b', { config });
  const [, id] = await move.waitFor(/Move (\S+) has begun[^]*Copying: 0 of 1 claim/);
  expect(await json(`move abort ${id}`)).toMatchObject({ phase: 'Aborted' });
  expect(await move.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('aborted') });
  expect((await json('move list')).items).toMatchObject([{ id }]);
});

it('holds the ledger, and lifts the hold', async () => {
  await json('ledger hold --reason restored');
  expect((await run('ledger status')).stdout).toMatch(/On hold: +since .*restored/);
  expect(await json('ledger resume --reason checked')).not.toHaveProperty('hold');
});

it('completes the names of things', async () => {
  await team('tab', 2);
  expect((await run('completion --next -- host get tab')).stdout).toBe('tab-1\ntab-2\n');
  const flag = `--config=${scratchFile('config.json', JSON.stringify(config))}`;
  expect((await inProcess(`completion --next -- ${flag} host get tab`)).stdout).toBe('tab-1\ntab-2\n');
});
