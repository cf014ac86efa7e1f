import { expect, it } from 'vitest';
import { admin, ledgers, sql } from '../testing/ledgers.js';

const { fresh } = ledgers();
const CLAIMS = 1500;

it('goes on with a long pass in later transactions, and lets no command or dry run ahead of it', async () => {
  const { url, ledger } = await fresh();
  const run = async (name, input) => (await ledger.execute(admin, name, input)).result;
  const many = (act) => Promise.all(Array.from({ length: CLAIMS }, (_, n) => act(n)));
  await run('tenants.apply', { name: 'b' });
  await run('classes.apply', { tenant: 'a', name: 'k', selector: 'unknown' });
  await many((n) => run('hosts.register', { name: `n${n}` }));
  await many((n) => run('claims.create', { tenant: 'a', name: `c${n}`, class: { name: 'k' } }));

  // Tenant `b` holds less, so it would be served first if it were let in halfway.
  const edit = run('classes.apply', { tenant: 'a', name: 'k' });
  const [newcomer, hasty, dryRun] = await Promise.allSettled([
    run('claims.create', { tenant: 'b', name: 'new' }),
    run('claims.create', { tenant: 'b', name: 'hasty', wait: false }),
    edit.then(() => run('claims.create', { tenant: 'b', name: 'dry', dryRun: true })),
  ]);
  expect(newcomer).toMatchObject({ value: { phase: 'Pending' } });
  expect(hasty).toMatchObject({ reason: { code: 'FailedPrecondition' } });
  expect(dryRun).toMatchObject({ value: { phase: 'Pending', explanation: { held: CLAIMS, free: 0 } } });
  const [bound] = await sql(url, "select count(*)::int as claims from events where type = 'ClaimBound'");
  expect(bound.claims).toBe(CLAIMS);
});

it('finishes a long pass that no request follows', async () => {
  const { ledger } = await fresh();
  const run = (name, input) => ledger.execute(admin, name, input);
  const many = (act) => Promise.all(Array.from({ length: CLAIMS }, (_, n) => act(n)));
  await many((n) => run('hosts.register', { name: `n${n}` }));
  await run('tenants.apply', { name: 'a', pools: [{ name: 'default', max: 0 }] });
  const before = Math.max(
    ...(await many((n) => run('claims.create', { tenant: 'a', name: `c${n}` }))).map((one) => one.position),
  );
  const { position } = await run('tenants.apply', { name: 'a', pools: [{ name: 'default' }] });
  expect(position - before).toBeLessThan(CLAIMS);
  await expect.poll(() => ledger.peek().position).toBe(before + 1 + CLAIMS);
});
