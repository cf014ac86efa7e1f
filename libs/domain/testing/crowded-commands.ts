import fc from 'fast-check';
import { among, command, maybe, numbered, owner, perform, reason, seldom } from './random-commands.js';
import { given, hosts, run, tenant } from './steps.js';
import type { World } from './world.js';

const hostName = fc.integer({ min: 1, max: 44 }).map((n) => `n${n}`);
const nth = fc.nat(60);
const hardware = fc.record({ cpus: among(4, 16), gpus: maybe(among(0, 2)), arch: maybe(among('x86_64', 'aarch64')) });
const labels = fc.record({ rack: numbered('r', 5), feed: among('a', 'b', 'c'), gen: among('1', '2', '10', null) });
const selector = among(
  'rack=r0',
  'rack in (r1,r2,r9)',
  'rack notin (r0,r3)',
  'feed!=a',
  'gen>1',
  'gen<10,feed',
  '!gen',
  'unknown',
  { matchExpressions: [{ key: 'feed', operator: 'In', values: ['a', 'c'] }] },
);
const count = among(1, 1, 1, 2, 2, 3, 3, 4, 5, 7);
const dryRun = seldom(fc.constant(true));
const shape = {
  selector: maybe(selector),
  minimum: seldom(among({ cpus: 8 }, { gpus: 1 }, { arch: 'x86_64' })),
  spread: seldom(fc.record({ label: among('feed', 'gen'), maxPerValue: among(1, 2) })),
  together: maybe(among({ label: 'rack' }, { label: 'rack' }, { label: 'feed' })),
};

/** Commands that keep one pool short of hosts, and many claims of many shapes waiting in it. */
export const crowdedCommands = fc.array(
  fc.oneof(
    command(16, 'claims.create', {
      tenant: owner,
      name: numbered('c', 40),
      count,
      ...shape,
      class: seldom(fc.constant({ tenant: 'a', name: 'k' })),
      priority: seldom(fc.nat(2)),
      lease: seldom(fc.constant('20m')),
      maxWait: seldom(fc.constant('1h')),
      wait: seldom(fc.constant(false)),
      dryRun,
    }),
    command(1, 'claims.create', { tenant: owner, name: numbered('h', 4), hostNames: fc.tuple(hostName, hostName) }),
    command(10, '@release', { nth }),
    command(4, '@update', { nth, count, priority: seldom(fc.nat(2)), dryRun }),
    command(2, '@replace', { nth }),
    command(4, '@register', { name: hostName, labels, hardware }),
    command(3, 'hosts.update', { name: hostName, labels, hardware: seldom(hardware) }),
    command(1, 'hosts.retire', { name: hostName, reason }),
    command(2, 'hosts.maintain', { selector: among('rack=r1', 'feed!=a', 'feed'), maintenance: fc.boolean(), reason }),
    command(1, 'classes.apply', { tenant: among('a'), name: among('k'), shared: among(true), ...shape }),
    command(1, '@grant', { name: owner, max: maybe(among(2, 6, 12)), weight: among(1, 3) }),
    command(3, '@pass', { time: among('1m', '11m', '1h') }),
  ),
  { minLength: 80, maxLength: 160, size: 'max' },
);

export const crowdedWorld = () =>
  given(
    tenant('c'),
    run('classes.apply', { tenant: 'a', name: 'k', shared: true }),
    hosts(30, (n) => ({
      labels: { rack: `r${n % 5}`, feed: 'abc'[n % 3], ...(n % 4 > 0 && { gen: String(n % 4) }) },
      hardware: { cpus: n % 7 < 4 ? 4 : 16, arch: 'x86_64' },
    })),
  );

export function performCrowded(world: World, { name, input }) {
  const { nth, ...fields } = input;
  const nthClaim = () => {
    const claims = [...world.state.claims.live()];
    return { id: claims[nth % claims.length]?.id ?? world.newId() };
  };
  if (name === '@release') return world.run('claims.release', nthClaim());
  if (name === '@update') return world.run('claims.update', { ...nthClaim(), ...fields });
  if (name !== '@register') return perform(world, { name, input });
  const { gen, ...others } = input.labels;
  return world.run('hosts.register', { ...input, labels: gen ? input.labels : others });
}
