import { describe, expect, it } from 'vitest';
import { migrate } from '#ledger';
import { hashOf } from '../../../libs/ledger/chain.js';
import { admin, ledgers, openLedger, sql } from '../../../libs/ledger/testing/ledgers.js';

const { fresh } = ledgers();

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
    ['HostRetired', 99],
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
