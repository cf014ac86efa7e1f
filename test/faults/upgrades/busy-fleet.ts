import { randomUUID } from 'node:crypto';
import { Imports, SYSTEM } from '#ledger';
import { admin, at, type Author, reason } from './author.js';

/** The provisioner's worker that has taken tasks. */
export const WORKER = '00000000-0000-4000-8000-000000000001';
/** No timer of a stored ledger may fire on the day of a test. */
const AGES = '30000d';

/**
 * Leaves hosts and claims in the middle of everything. Each is named for its state. A claim takes only the hosts
 * whose label `case` is its name, so that no case touches another.
 */
export async function writeBusyFleet({ ledger, run, host, agent, report, written }: Author): Promise<void> {
  let registered = 0;
  function machine(name, label = name) {
    const n = ++registered;
    const bmc = { address: `ipmi://192.0.2.${n}`, credentialsName: `bmc-${n}` };
    const bootMACAddress = `52:54:00:ab:00:${n.toString(16).padStart(2, '0')}`;
    return { name, bmc, bootMACAddress, labels: { case: label, rack: `r${n % 2}` } };
  }
  const register = (name, pool = 'default', label = name) => run('hosts.register', { ...machine(name, label), pool });
  const claim = (name, fields = {}) =>
    run('claims.create', { tenant: 'a', name, selector: `case=${name}`, target: null, ...fields });
  /** A claim with its hosts: one of the same name, or NAME-1, NAME-2 and so on. */
  async function held(name, { count = 1, pool = 'default', ...fields } = {}) {
    for (let n = 1; n <= count; n++) await register(count > 1 ? `${name}-${n}` : name, pool, name);
    return claim(name, { count, pool, ...fields });
  }
  const release = (name, fields = {}) => run('claims.release', { tenant: 'a', name, ...fields });
  async function dirty(name) {
    await held(name, { pool: 'wiped' });
    await release(name);
    return host(name);
  }
  const quarantine = (name) => run('hosts.quarantine', { name, reason: 'its disk is failing' }, { as: 'operator' });
  const maintain = (name) => run('hosts.maintain', { name, reason: 'power supply is out' }, { as: 'operator' });
  const vouch = (name) => run('hosts.vouch', { name, reason });
  const replace = (tenant, name, broken) =>
    run('claims.replace', { name, host: broken, reason: 'it does not boot' }, { as: `tenant-${tenant}` });
  const about = ({ id, target }) => ({ claimId: id, namespace: target.namespace });
  const pause = (paused) => report('east', { kind: 'paused', ...about(paused), paused: true });
  async function bindingOf(holder, name) {
    const { id, bindingId } = await host(name);
    return { ...about(holder), hostId: id, bindingId };
  }

  async function setUp() {
    const principal = (name, role, fields = {}) =>
      ledger.execute(SYSTEM, 'principals.create', { id: randomUUID(), name, role, ...fields });
    await principal('admin', 'admin');
    const pools = {
      default: { cleaning: 'none' },
      wiped: { cleaning: 'required' },
      provisioned: { cleaning: 'required', provisioning: true },
      metal: { cleaning: 'metal3' },
      keeping: { cleaning: 'none', keepAfter: '1ms', keepFor: AGES },
      lapsing: { cleaning: 'none', keepAfter: '1ms', keepFor: '50ms' },
    };
    for (const [name, spec] of Object.entries(pools)) await run('pools.apply', { name, ...spec });
    for (const name of ['east', 'west']) {
      await run('clusters.apply', { name });
      await principal(`agent-${name}`, 'agent', { cluster: name });
    }
    await run('tenants.apply', {
      name: 'a',
      namespaces: ['east', 'west'].flatMap((cluster) => [
        ...['a', 'copying', 'clearing', 'moved'].map((namespace) => at(cluster, namespace)),
        { ...at(cluster, 'metal'), handOff: true },
      ]),
      pools: Object.keys(pools).map((name) => ({ name })),
    });
    await run('tenants.apply', {
      name: 'b',
      namespaces: [at('west', 'b')],
      pools: [{ name: 'default', weight: 2 }, { name: 'wiped', max: 2 }, { name: 'keeping' }],
    });
    for (const tenant of ['a', 'b']) await principal(`tenant-${tenant}`, 'tenant', { tenant });
    for (const role of ['operator', 'auditor']) await principal(role, role);
    await principal('provisioner', 'provisioner', { pools: ['wiped', 'provisioned'] });
  }

  /** It comes first, since a recovery doubts every host that no cluster shows. */
  async function recover() {
    const free = ['doubted', 'doubted-then-quarantined', 'maintained-then-doubted', 'vouched', 'doubted-then-adopted'];
    for (const name of [...free, 'doubted-then-restored', 'recovered', 'quarantined-then-recovered'])
      await register(name);
    await maintain('maintained-then-doubted');
    await quarantine('quarantined-then-recovered');
    for (const name of ['dirty-doubted', 'dirty-vouched']) await dirty(name);
    for (const name of ['held-doubted', 'held-doubted-then-quarantined', 'held-vouched', 'doubted-then-released'])
      await held(name);
    await held('held-quarantined-through-recovery');
    await quarantine('held-quarantined-through-recovery');
    // A quarantined host is doubted only while it waits to be set up.
    for (const name of ['held-quarantined-then-doubted', 'held-quarantined-doubted-vouched']) {
      await held(name, { pool: 'provisioned' });
      await quarantine(name);
    }

    const known = [await host('recovered'), await host('quarantined-then-recovered')];
    const hosts = [...known, { id: randomUUID(), name: 'recovered-unknown' }].map(({ id, name }) => ({ id, name }));
    const shown = { id: randomUUID(), namespace: 'a', name: 'recovered', objectUid: 'recovered', managedBy: 'object' };
    const claims = [{ ...shown, phase: 'Bound', pool: 'default', request: { count: 3 }, hosts }];
    await run('ledger.hold', { reason });
    const surveys = [{ cluster: 'east', claims, hosts: [], unreadable: [] }];
    await ledger.execute(SYSTEM, 'ledger.recover', { surveys, reason });
    for (const cluster of ['east', 'west'])
      await run('agents.connect', { cluster, instance: randomUUID(), clusterUid: cluster });

    for (const name of ['doubted-then-quarantined', 'held-doubted-then-quarantined']) await quarantine(name);
    for (const name of ['vouched', 'dirty-vouched', 'held-vouched', 'held-quarantined-doubted-vouched'])
      await vouch(name);
    await run('claims.adopt', { tenant: 'b', name: 'adopted', hostNames: ['doubted-then-adopted'], reason });
    await run('hosts.restore', { name: 'doubted-then-restored', reason });
    await release('doubted-then-released');
  }

  async function takeOutOfUse() {
    for (const name of ['maintained', 'quarantined', 'retired']) await register(name);
    for (const name of ['held-maintained', 'held-quarantined', 'quarantined-then-released']) await held(name);
    for (const name of ['maintained', 'held-maintained']) await maintain(name);
    for (const name of ['quarantined', 'held-quarantined', 'quarantined-then-released']) await quarantine(name);
    await release('quarantined-then-released');
    await run('hosts.retire', { name: 'retired', reason });

    for (const name of ['rack-maintained', 'maintained-then-rack']) await register(name, 'default', 'rack');
    await maintain('maintained-then-rack');
    await run('hosts.maintain', { selector: 'case=rack', reason: 'the rack is rewired' });
    await register('maintained-then-rack-ended', 'default', 'rack-ended');
    await maintain('maintained-then-rack-ended');
    await run('hosts.maintain', { selector: 'case=rack-ended', reason: 'the rack is rewired' });
    await run('hosts.maintain', { selector: 'case=rack-ended', maintenance: false });

    const { bmc } = await dirty('retired-dirty');
    await run('hosts.retire', { selector: 'case=retired-dirty', reason });
    await run('hosts.register', { name: 'registered-again', bmc: { address: bmc.address } });

    const imports = new Imports(ledger);
    for (const [name, adopt] of [['imported-in-use'], ['imported-adopted', 'west']]) {
      const importId = randomUUID();
      const entries = [{ host: machine(name), inUse: 'it runs', object: { namespace: 'metal', name } }];
      await imports.stage(admin, { importId, chunk: 0, entries }, async (given) => given);
      await imports.commit(admin, { importId, chunks: 1, adopt });
    }
  }

  async function collide() {
    const rival = await register('rival');
    async function named(name) {
      const fields = machine(name);
      const bmcName = `${name}.bmc.example`;
      const resolvedTo = ({ address }) => ({ [bmcName]: [new URL(address).hostname] });
      const added = { resolved: resolvedTo(fields.bmc) };
      const bmc = { ...fields.bmc, address: `ipmi://${bmcName}` };
      const { id } = await run('hosts.register', { ...fields, bmc }, { added });
      return {
        collide: () => ledger.execute(SYSTEM, 'hosts.resolved', { id, resolved: resolvedTo(rival.bmc) }),
        end: () => run('hosts.maintain', { name, maintenance: false }, { added }),
      };
    }
    await (await named('collides')).collide();
    await (await named('collides-then-maintained')).collide();
    await maintain('collides-then-maintained');
    const maintained = await named('maintained-then-collides');
    await maintain('maintained-then-collides');
    await maintained.collide();
    const bound = await named('held-collides');
    await claim('held-collides');
    await bound.collide();
    const ended = await named('collision-ended');
    await maintain('collision-ended');
    await ended.collide();
    await ended.end();
  }

  async function provision() {
    const as = { as: 'provisioner' };
    const take = (hostId) => run('tasks.take', { hostId, worker: WORKER, timeout: AGES }, as);
    async function bound(name, fields = {}) {
      await held(name, { pool: 'provisioned', parameters: { image: 'x', size: 1.5 }, ...fields });
      const { id, bindingId } = await host(name);
      return { id, bindingId };
    }
    await bound('set-up-waits');
    await take((await bound('set-up-taken')).id);
    await run('hosts.provisioned', { ...(await bound('set-up')), details: { address: '198.51.100.1' } }, as);
    await run('hosts.provisioned', { ...(await bound('set-up-failed')), failure: 'no disk' }, as);
    const mirrored = await bound('held-set-up-failed', { target: at('east') });
    await run('hosts.provisioned', { ...mirrored, failure: 'no disk' }, as);

    await dirty('dirty');
    await take((await dirty('cleaning-taken')).id);
    for (const [name, outcome] of Object.entries({
      cleaned: { method: 'erase', evidence: 'log 7' },
      'cleaning-failed': { failure: 'the erase timed out' },
    })) {
      await run('hosts.cleaned', { name, releaseId: (await dirty(name)).releaseId, ...outcome }, as);
    }
  }

  async function wait() {
    await claim('waits', { priority: 5 });
    await claim('waits-at-most', { maxWait: AGES, tenant: 'b' });
    await claim('timed-out', { maxWait: '50ms' });
    await written('ClaimEnded', { claim: 'timed-out' });
    const grow = (name, count) => run('claims.update', { tenant: 'a', name, count });
    await held('grows', { maxWait: AGES });
    // It changes nothing now, and a late repeat must not undo the growth.
    await grow('grows', 1);
    await grow('grows', 2);
    await held('replaces', { maxWait: AGES, target: at('east') });
    await replace('a', 'replaces', 'replaces');
    for (const name of ['grows-then-replaces', 'replaces-then-grows', 'replaces-twice']) await held(name, { count: 2 });
    await grow('grows-then-replaces', 3);
    for (const name of ['grows-then-replaces', 'replaces-then-grows', 'replaces-twice'])
      await replace('a', name, `${name}-1`);
    await grow('replaces-then-grows', 3);
    await replace('a', 'replaces-twice', 'replaces-twice-2');

    await held('replaced', { tenant: 'b', pool: 'wiped' });
    await register('replacement', 'wiped', 'replaced');
    await replace('b', 'replaced', 'replaced');
    await held('at-its-cap', { tenant: 'b', pool: 'wiped' });

    for (const pool of ['keeping', 'lapsing']) {
      const fields = { pool, selector: `case=${pool}` };
      for (const n of [1, 2]) await register(`${pool}-${n}`, pool, pool);
      await claim(`${pool}-holder`, fields);
      await claim(`${pool}-wide`, { ...fields, count: 2 });
      await written('ClaimRequested', { claim: `${pool}-wide` });
      await claim(`${pool}-narrow`, { ...fields, tenant: pool === 'keeping' ? 'b' : 'a' });
      await written('ClaimKeepingStarted', { claim: `${pool}-wide` });
    }
    await written('ClaimKeepingLapsed');
  }

  async function lease() {
    await held('leased', { lease: AGES });
    await held('expired', { lease: '50ms' });
    await written('ClaimReleased', { claim: 'expired' });
    await claim('handed-over', { tenant: 'b', selector: 'case=expired' });
    // Only a pause keeps a lease that has been warned of from ending.
    const warned = await held('warned-and-paused', { target: at('east') });
    await pause(warned);
    await run('claims.update', { id: warned.id, lease: '50ms' });
    await written('ClaimLeaseEnding', { claim: warned.id });
  }

  async function mirror() {
    await run('classes.apply', { tenant: 'b', name: 'shared', shared: true, minimum: { cpus: 8 } });
    await pause(await held('paused', { target: at('east'), workloadCluster: 'prod' }));
    await pause(await claim('waits-paused', { target: at('east') }));
    const open = await held('open-for-move', { pool: 'metal', target: at('east', 'metal') });
    await report('east', { kind: 'handedOff', ...(await bindingOf(open, 'open-for-move')) });
    await pause(open);
    await report('east', { kind: 'openForMove', ...about(open), open: true });

    const metal = await held('handed-off', { count: 4, pool: 'metal', target: at('east', 'metal') });
    const bindings = [];
    for (const n of [1, 2, 3, 4]) bindings.push(await bindingOf(metal, `handed-off-${n}`));
    await report('east', ...bindings.map((binding) => ({ kind: 'handedOff', ...binding })));
    await run('claims.update', { id: metal.id, count: 1, shed: ['handed-off-2', 'handed-off-3', 'handed-off-4'] });
    const conditions = [{ type: 'HandedOff', status: 'False', reason: 'SecretMissing', message: reason }];
    await report(
      'east',
      { kind: 'inUse', ...bindings[0], inUse: true },
      { kind: 'letGo', ...bindings[1], deprovisioned: true },
      { kind: 'conditions', ...about(metal), conditions },
    );
    await run('hosts.release', { name: 'handed-off-3', reason });

    for (const name of ['releasing', 'forced']) await held(name, { target: at('east') });
    await release('releasing');
    await release('forced', { force: true, reason });
  }

  async function move() {
    for (const namespace of ['copying', 'clearing', 'moved']) {
      await register(namespace);
      const object = { namespace, name: namespace };
      await agent('east', 'applyClass', { ...object, template: { selector: `case=${namespace}` } });
      const request = { classRef: { name: namespace } };
      const { claim: moving } = await agent('east', 'applyClaim', {
        ...object,
        objectUid: `east-${namespace}`,
        request,
      });
      if (namespace === 'copying') await pause(moving);
      const { id: moveId } = await run('moves.start', { from: at('east', namespace), to: at('west', namespace) });
      if (namespace === 'copying') continue;
      const arrived = { kind: 'arrived', ...about(moving), objectUid: `west-${namespace}` };
      await report('west', arrived, { kind: 'moveCopied', moveId });
      if (namespace === 'clearing') continue;
      await report('east', { kind: 'gone', ...about(moving) }, { kind: 'moveCleared', moveId });
    }
  }

  /** Requests that change nothing, and would change something if they were taken for new ones later. */
  async function changeNothing() {
    await register('maintained-after-a-no-op');
    await run('hosts.maintain', { name: 'maintained-after-a-no-op', maintenance: false });
    await maintain('maintained-after-a-no-op');
    await run('hosts.retire', { selector: 'case=spare', reason });
    await register('spare');
  }

  for (const step of [setUp, recover, takeOutOfUse, collide, provision, wait, lease, mirror, move, changeNothing])
    await step();
}
