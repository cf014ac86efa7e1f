import { afterAll, expect, it } from 'vitest';
import { startStack } from '../support/index.js';
import { inProcess } from './run.js';

const stack = await startStack();
afterAll(stack.stop);
const { admin, adminConfig } = stack;

const DAY_MS = 86_400_000;
const today = Date.now() - (Date.now() % DAY_MS);
const day = (days: number) => new Date(today + days * DAY_MS).toISOString();

/** A tenant and a pool of one name, with two racks of two hosts. */
async function site(name: string) {
  await admin.pools.apply({ name, cleaning: 'none', leaseGrace: '0s' });
  await admin.tenants.apply({ name, pools: [{ name }] });
  for (const n of [1, 2, 3, 4]) {
    const labels = { rack: `r${Math.ceil(n / 2)}` };
    await admin.hosts.register({ name: `${name}-${n}`, pool: name, labels, hardware: { gpus: 8 } });
  }
  const config = await stack.principal({ role: 'tenant', tenant: name });
  return (line: string) => inProcess(line, { config });
}

const asAdmin = (line: string) => inProcess(line, { config: adminConfig });

async function said(running: ReturnType<typeof inProcess>) {
  const { status, stdout, stderr } = await running;
  expect(status, stderr).toBe(0);
  return stdout;
}

it('books, moves and draws a booking', async () => {
  const run = await site('ml');
  const claim = () => admin.claims.get({ tenant: 'ml', name: 'train' });
  expect(await said(run(`claim create train -c 2 -l rack=r1 --start ${day(2)} --until ${day(4)}`))).toContain(
    'Claim train is booked: 2 hosts',
  );
  expect(await claim()).toMatchObject({ startAt: day(2), lease: '2d' });
  expect(await said(run(`claim earliest -l rack=r1 --lease 3d`))).toContain(day(4));
  expect(await run(`claim create late -l rack=r1 --start ${day(3)} --lease 1d`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(day(4)),
  });
  await said(run(`claim update train --until ${day(5)}`));
  await said(run(`claim update train --start ${day(3)}`));
  expect(await claim()).toMatchObject({ startAt: day(3), lease: '3d' });
  expect(await said(run('claim get train'))).toMatch(new RegExp(`Booked until: +${day(6).slice(0, 10)}`));
  expect(await said(run('claim list'))).toMatch(/train +Pending +Booked in \d+[dh]/);

  const drawn = await said(run(`pool calendar ml --since ${day(1)} --until ${day(15)}`));
  expect(drawn).toMatch(/^r1 +2 {2}\.{8}\*{12}\.{36}$/m);
  expect(drawn).toMatch(/^r2 +2 {2}\.{56}$/m);
  expect(await said(run('pool inventory ml'))).toMatch(/8 +4 +4\n[^]*rack +r1 +2 +2/);
});

it('refuses an end with no start, or before it', async () => {
  const run = await site('bad');
  for (const [flags, message] of [
    [`--until ${day(2)}`, 'goes with --start'],
    [`--start ${day(3)} --until ${day(2)}`, 'must be after the start'],
    [`--start ${day(1)} --until ${day(2)} --lease 1d`, 'cannot be used with'],
    ['--start soon', 'must be a time'],
  ])
    expect(await run(`claim create c ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

it('shows a notice, and tells the three kinds of hours apart', async () => {
  const run = await site('spot');
  await said(asAdmin('pool apply spot --turnaround 0s --book-ahead 30d --preemption-notice 1h --min-run 0s'));
  expect(await admin.pools.get({ name: 'spot' })).toMatchObject({
    turnaround: '0s',
    bookAhead: '30d',
    preemptionNotice: '1h',
    minRun: '0s',
  });
  await said(run('claim create firm --lease 1d'));
  await said(run(`claim update firm --until ${day(3)}`));
  expect(await admin.claims.get({ tenant: 'spot', name: 'firm' })).toMatchObject({ expiresAt: day(3) });
  await said(run('claim create booked --start now --until 2d --wait'));
  await said(run('claim create sweep -c 2 --preemptible'));
  await said(run('claim create urgent'));
  await expect.poll(() => said(run('claim list'))).toMatch(/sweep +Bound +Preempting in/);

  const { until, items } = await admin.audit.usage({ tenant: 'spot' });
  const hoursOf = async (name: string) => {
    const { boundAt, count } = await admin.claims.get({ tenant: 'spot', name });
    return expect.closeTo((count * (Date.parse(until) - Date.parse(boundAt!))) / 3_600_000, 9);
  };
  expect(items).toMatchObject([
    { firmHours: await hoursOf('firm'), bookedHours: await hoursOf('booked'), borrowedHours: await hoursOf('sweep') },
  ]);
});

it('plans a maintenance, shows it, and cancels it', async () => {
  await site('drain');
  const chosen = `host maintain -l rack=r2 --pool drain --from ${day(2)}`;
  expect(await said(asAdmin(`${chosen} --until ${day(3)} --reason switch`))).toContain(
    '2 hosts are due for maintenance',
  );
  expect(await said(asAdmin('host get drain-3'))).toMatch(/Planned maintenance: +switch/);
  expect(await said(asAdmin('host list --pool drain'))).toMatch(/drain-3 +drain +Available,MaintenancePlanned/);
  expect(await said(asAdmin(`pool calendar drain --since ${day(1)} --until ${day(15)}`))).toMatch(
    /^r2 +2 {2}\.{4}M{4}\./m,
  );
  await said(asAdmin(`${chosen} --end`));
  expect((await admin.hosts.get({ name: 'drain-3' })).plannedMaintenance).toBeUndefined();
});
