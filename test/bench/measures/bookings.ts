import { HOSTS_PER_RACK, TENANTS } from '../fleet.js';
import type { Rig } from '../rig/rig.js';
import type { Site } from '../rig/site.js';
import { inParallel, median } from '../statistics.js';
import { claiming } from './claims.js';
import { compare, type Row, type Size, step } from './row.js';

const HOUR_MS = 3_600_000;
const QUESTIONS_PER_ROUND = 40;
const inHours = (hours: number): string => new Date(Date.now() + hours * HOUR_MS).toISOString();

/** Of 1 to 4 hosts for 1 to 3 days, all over the next 60 days. The first takes a whole rack for days. */
async function addBookings(site: Site, size: Size, rack: string): Promise<string[]> {
  const ids: string[] = [];
  const book = async (n: number, request: object): Promise<void> => {
    const tenant = TENANTS[n % TENANTS.length];
    const { id, phase } = await site.admin.claims.create({ tenant, name: `booking-${n}`, target: null, ...request });
    if (phase !== 'Pending') throw new Error(`a booking is ${phase} before its start`);
    ids.push(id);
  };
  await book(size.tenth, { selector: rack, count: HOSTS_PER_RACK, startAt: inHours(12), lease: '3d' });
  await inParallel(size.tenth - 1, 32, (n) =>
    book(n, { count: 1 + (n % 4), startAt: inHours(24 + ((n * 37) % 1440)), lease: `${1 + (n % 3)}d` }),
  );
  return ids;
}

/** The median milliseconds of each call, made in turn. */
async function medians(times: number, calls: (() => Promise<unknown>)[]): Promise<number[]> {
  const taken: number[][] = calls.map(() => []);
  for (let n = 0; n < times; n++) {
    for (const [index, call] of calls.entries()) {
      const started = performance.now();
      await call();
      taken[index].push(performance.now() - started);
    }
  }
  return taken.map((one) => median(one));
}

export async function* withBookings(rig: Rig, site: Site, size: Size): AsyncGenerator<Row> {
  step('bookings');
  const { claims } = site.admin;
  const plain = claiming(site.service);
  const rack = `rack=r${size.hosts / HOSTS_PER_RACK - 1}`;
  const [before] = await compare(rig, size, [plain]);
  const ids = await addBookings(site, size, rack);
  const [booked] = await compare(rig, size, [plain]);

  const asker = { tenant: TENANTS[0], target: null };
  const group = { ...asker, count: 16, together: { label: 'rack' }, lease: '4d' };
  const [dryRun, soon, later] = await medians(size.rounds * QUESTIONS_PER_ROUND, [
    () => claims.create({ ...asker, name: 'dry', dryRun: true }),
    () => claims.earliest(group),
    async () => {
      const { startAt } = await claims.earliest({ ...group, selector: rack });
      if (startAt < inHours(72)) throw new Error(`a rack that is booked is offered at ${startAt}`);
    },
  ]);
  await inParallel(ids.length, 32, (n) => claims.release({ id: ids[n] }));
  const [after] = await compare(rig, size, [plain]);

  yield {
    measure: `claims with ${size.tenth.toLocaleString('en')} bookings, against plain`,
    unit: '/s',
    value: booked.perSecond,
    against: (before.perSecond + after.perSecond) / 2,
    atLeast: 0.7,
  };
  const bound = { unit: 'ms', against: dryRun, atMost: 10 };
  yield { measure: 'earliest start of 16 hosts in any rack, against a dry run', value: soon, ...bound };
  yield { measure: 'earliest start of 16 hosts in a booked rack, against a dry run', value: later, ...bound };
}
