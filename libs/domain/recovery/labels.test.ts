import { describe, expect, it } from 'vitest';
import { drivable, handOff, only, restored } from '../testing/restored.js';
import { at, claim, host, hosts, run, tenant } from '../testing/steps.js';

const gpu = [run('pools.apply', { name: 'gpu' }), host('g1', { pool: 'gpu' })];
const BINDING = '99999999-0000-4000-8000-000000000000';

/** Tenant a has claim x on n1, and a second BareMetalHost whose labels say that `name` is in x too. */
function labelled(name: string, backup = [], later = []) {
  const made = restored([handOff, drivable, ...backup], [claim('x', only('n1')), ...later]);
  const { id } = name === 'made-up' ? { id: BINDING } : made.lost.host(name);
  const claimId = made.lost.claim('x').id;
  made.surveys[0].hosts.push({ id, name, namespace: 'a', claimId, bindingId: BINDING, inert: false });
  return made;
}

describe("a BareMetalHost's label, which its tenant can edit,", () => {
  it("takes no host from another tenant's claim, and is a problem in the plan", () => {
    const { world, recover } = labelled('n2', [claim('theirs', { tenant: 'b', ...only('n2') })]);
    expect(recover).toThrow(/east\/a\/x: only the labels of its BareMetalHost n2 .*another claim/);
    recover({ leaveOut: true });
    expect(world.claim('theirs', 'b')).toMatchObject({ phase: 'Bound', hosts: [{ name: 'n2' }] });
    expect(world.claim('x')).toMatchObject({ hosts: [{ name: 'n1' }], releasing: undefined });
  });

  it("does not keep another tenant's lost claim from being adopted", () => {
    const other = tenant('c', { namespaces: [at('east', 'c')] });
    const { world, recover } = labelled('n2', [other], [claim('theirs', { tenant: 'c', ...only('n2') })]);
    expect(recover({ leaveOut: true }).problems).toHaveLength(1);
    expect(world.hostsOf('theirs', 'c')).toEqual(['n2']);
  });

  it('moves no host to another pool', () => {
    const { world, recover } = labelled('g1', gpu);
    expect(recover({ leaveOut: true }).problems).toEqual([expect.stringContaining('pool gpu')]);
    expect(world.host('g1')).toMatchObject({ pool: 'gpu', state: 'Quarantined' });
  });

  it('ends no quarantine', () => {
    const { world, recover } = labelled('n2', [run('hosts.quarantine', { name: 'n2', reason: 'in use' })]);
    expect(recover({ leaveOut: true }).problems).toEqual([expect.stringContaining('that host is Quarantined')]);
    expect(world.host('n2').state).toBe('Quarantined');
  });

  it('registers no host', () => {
    const { recover } = labelled('made-up');
    expect(recover({ leaveOut: true })).toMatchObject({ registered: [], problems: [expect.any(String)] });
  });

  it('gets no free host wiped, since a claim that no cluster shows may hold it', () => {
    expect(labelled('n2').recover()).toMatchObject({ flagged: ['n2'], problems: [] });
  });

  it('gives no hand-off to a namespace that has none', () => {
    const { lost, surveys, recover } = restored([drivable], [claim('x', only('n1'))]);
    const [{ id }, claimId] = [lost.host('n1'), lost.claim('x').id];
    surveys[0].hosts.push({ id, name: 'n1', namespace: 'a', claimId, bindingId: BINDING, inert: false });
    expect(recover).toThrow('no hand-off');
  });
});

describe("a BareMetalClaim's pool, which its tenant can edit,", () => {
  it('moves no host to that pool', () => {
    const { world, surveys, recover } = restored([hosts(1), ...gpu], [claim('x')]);
    surveys[0].claims[0].pool = 'gpu';
    expect(recover({ leaveOut: true }).problems).toEqual([expect.stringContaining('n1 is in pool default')]);
    expect(world.host('n1')).toMatchObject({ pool: 'default', state: 'Quarantined' });
  });

  it('is believed if the claim was waiting, and its status shows hosts of that pool', () => {
    const both = tenant('a', { namespaces: [at('east')], pools: [{ name: 'default' }, { name: 'gpu' }] });
    const change = run('claims.update', { tenant: 'a', name: 'x', pool: 'gpu' });
    const { world, recover } = restored([...gpu, both, claim('x', { pool: 'default' })], [change]);
    expect(recover().problems).toEqual([]);
    expect(world.claim('x')).toMatchObject({ pool: 'gpu', hosts: [{ name: 'g1' }] });
  });

  it('registers no lost host in a pool that the tenant may not use', () => {
    const { surveys, recover } = restored(gpu, [host('n1'), claim('x')]);
    surveys[0].claims[0].pool = 'gpu';
    expect(recover({ leaveOut: true })).toMatchObject({ registered: [], problems: [expect.stringContaining('gpu')] });
  });

  it("does not choose a lost host's cleaning rule among the tenant's pools", () => {
    const both = tenant('a', { namespaces: [at('east')], pools: [{ name: 'default' }, { name: 'gpu' }] });
    const { recover } = restored([...gpu, both], [host('n1'), claim('x', { pool: 'default' })]);
    expect(recover()).toMatchObject({ registered: ['n1'], flagged: ['n1'] });
  });
});
