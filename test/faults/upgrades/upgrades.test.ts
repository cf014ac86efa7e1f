import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { eventSchemas } from '#contracts';
import { migrate, rebuildLedger, verifyLedger } from '#ledger';
import { hashOf } from '../../../libs/ledger/chain.js';
import { admin, ledgers, openLedger, sql } from '../../../libs/ledger/testing/ledgers.js';
import { answersOf, LEDGERS } from './answers.js';

const { fresh, emptyDatabase } = ledgers();
const read = (file: string): string => readFileSync(new URL(file, LEDGERS), 'utf8');
const versions = readdirSync(LEDGERS).flatMap((file) => /^(.*)\.sql$/.exec(file)?.[1] ?? []);

describe('the stored ledgers', () => {
  const types = new Set<string>();

  it.each(versions)('of %s migrates, verifies, gives the same answers and takes new claims', async (version) => {
    const url = await emptyDatabase();
    await sql(url, read(`${version}.sql`));
    await Promise.all([migrate({ url }), migrate({ url }), migrate({ url })]);
    expect(await verifyLedger({ url })).toMatchObject({ ok: true });
    for (const { type, data } of await sql(url, 'select type, data from events where schema_version = 1')) {
      expect(eventSchemas[type].safeParse(data).error, type).toBeUndefined();
      types.add(type);
    }

    const ledger = await openLedger(url);
    const answers = JSON.parse(read(`${version}.json`));
    expect(await answersOf(ledger)).toMatchObject(answers);
    await ledger.close();
    await rebuildLedger({ url });
    const rebuilt = await openLedger(url);
    expect(await answersOf(rebuilt)).toMatchObject(answers);

    await rebuilt.execute(admin, 'ledger.resume', { reason: 'a dump is another database' });
    const { result } = await rebuilt.execute(admin, 'claims.create', { tenant: 'a', name: 'new', target: null });
    expect(result.phase).toBe('Bound');
    expect(await verifyLedger({ url })).toMatchObject({ ok: true });
  });

  it('have every type of event among them', () => {
    const missing = Object.keys(eventSchemas).filter((type) => !types.has(type));
    expect(missing, 'add them to every-event.ts, and run: npm run fixture -- VERSION').toEqual([]);
  });
});

describe('an older broker', () => {
  it('refuses a newer schema, running, starting or migrating', async () => {
    const { url, ledger } = await fresh();
    await sql(
      url,
      `update head set migration = '9999-later'; insert into kysely_migration values ('9999-later', '9999')`,
    );
    const message = expect.stringMatching(/newer schema \(9999-later\).*upgrade hostledger/);
    await expect(ledger.execute(admin, 'hosts.register', { name: 'n1' })).rejects.toMatchObject({
      code: 'Unavailable',
      message,
    });
    expect(ledger.ready).toBe(false);
    await expect(openLedger(url)).rejects.toMatchObject({ message });
    await expect(migrate({ url })).rejects.toMatchObject({ message });
    expect(await sql(url, `select from events where type = 'HostRegistered'`)).toEqual([]);
  });

  it.each([
    ['HostTeleported', 1],
    ['HostRetired', 2],
  ])('refuses an event %s of schemaVersion %i, and writes nothing after it', async (type, schemaVersion) => {
    const { url, ledger } = await fresh();
    const [head] = await sql(url, 'select position::int, hash from head');
    const [position, at] = [head.position + 1, new Date().toISOString()];
    const hash = hashOf(head.hash, {
      position,
      at,
      type,
      schemaVersion,
      actor: { name: 'x', role: 'admin' },
      data: {},
    });
    await sql(
      url,
      `with added as (insert into events values ($1, $2, $3, $4, 'x', 'admin', null, null, '{}', $5))
       update head set position = $1, at = $2, hash = $5`,
      [position, at, type, schemaVersion, hash],
    );
    const message = `event ${position} is a ${type} of schemaVersion ${schemaVersion}, which this hostledger does not know; upgrade hostledger`;
    await expect(ledger.execute(admin, 'hosts.register', { name: 'n1' })).rejects.toMatchObject({
      code: 'Unavailable',
      message,
    });
    await expect(ledger.query(admin, 'hosts.list', {})).rejects.toMatchObject({ message });
    await expect(openLedger(url)).rejects.toMatchObject({ message });
    expect(await sql(url, 'select max(position)::int as last from events')).toEqual([{ last: position }]);
  });
});
