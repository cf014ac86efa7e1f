import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { exportLedger, rebuildLedger, restoreLedger, verifyEvents, verifyLedger } from '#ledger';
import {
  at,
  claim,
  cleaned,
  cluster,
  given,
  host,
  pass,
  pool,
  release,
  report,
  run,
  tenant,
} from '../../libs/domain/testing/steps.js';
import { signCheckpoint } from '../../libs/ledger/proof/checkpoint.js';
import { projections } from '../../libs/ledger/tables/projections.js';
import { ledgers, sql } from '../../libs/ledger/testing/ledgers.js';
import { chained, eventsOf } from './histories.js';
import { firstBadPosition } from './other-verifier.js';

const { emptyDatabase, postgres } = ledgers();

// Something for every read table.
const events = eventsOf(
  given(
    pool({ cleaning: 'required' }),
    cluster('east'),
    cluster('west'),
    tenant('a', { namespaces: [at('east'), at('west')] }),
    run('classes.apply', { tenant: 'a', name: 'brief' }),
    run('classes.delete', { tenant: 'a', name: 'brief' }),
    host('n1', {
      bootMACAddress: '52:54:00:00:00:01',
      hardware: { serial: 'S1' },
      annotations: { note: 'é "😀"\n', 10: 'x', 9: 'y' },
    }),
    pass('1h'),
    claim('one', { target: at('east'), parameters: { ratio: 1e-7, Z: [null, 0.1] } }),
    pass('1h'),
    release('one'),
    report('east', 'gone', 'one'),
    cleaned('n1'),
    run('hosts.update', { name: 'n1', bootMACAddress: '52:54:00:00:00:02' }),
    pass('1h'),
    claim('two', { target: at('east') }),
    run('moves.start', { from: at('east'), to: at('west') }),
    report('west', 'arrived', 'two', { objectUid: 'uid' }),
    (world) => {
      const reports = [{ kind: 'moveCopied', moveId: world.ask('moves.list').items[0].id }];
      world.run('agents.report', { cluster: 'west', epoch: 1, reports });
    },
  ),
);
const LAST = events.length;
const P = events.find(({ type }) => type === 'ClaimRequested').position;

const { publicKey, privateKey } = generateKeyPairSync('ed25519');
const signed = (position, key = privateKey) =>
  signCheckpoint({ position, hash: events[position - 1].hash, time: '2026-03-02T00:00:00.000Z' }, key);
const trust = { checkpoints: [signed(LAST), signed(P - 2)], publicKey };
const pem = publicKey.export({ type: 'spki', format: 'pem' }).toString();
const linesOf = (list) => list.map((event) => `${JSON.stringify(event)}\n`).join('');

const edited = (change) => events.map((event) => (event.position === P ? { ...event, ...change(event) } : event));
const renamed = edited(({ data }) => ({ data: { ...data, name: 'other' } }));

describe('an export', () => {
  it('is whole to both verifiers', async () => {
    expect(await verifyEvents([events], trust)).toMatchObject({ ok: true, head: { position: LAST }, signedUpTo: LAST });
    expect(firstBadPosition(linesOf(events), trust.checkpoints, pem)).toBeUndefined();
  });

  it.each([
    ['edited data', renamed, P],
    ['an edited actor', edited(() => ({ actor: { name: 'other', role: 'admin' } })), P],
    ['an edited time', edited(({ at }) => ({ at: at.replace('.000', '.001') })), P],
    ['an edited type', edited(() => ({ type: 'ClaimPaused' })), P],
    ['an added field', edited(() => ({ approved: true })), P],
    ['an added field of the actor', edited(({ actor }) => ({ actor: { ...actor, for: 'b' } })), P],
    ['an added __proto__', edited(({ data }) => ({ data: { ...data, ...JSON.parse('{"__proto__":1}') } })), P],
    ['an edited event with a fresh hash', events.with(P - 1, chained(renamed)[P - 1]), P + 1],
    ['a removed event', events.toSpliced(P - 1, 1), P],
    ['a removed start', events.slice(2), 1],
    ['a removed event, renumbered', events.toSpliced(P - 1, 1).map((event, n) => ({ ...event, position: n + 1 })), P],
    ['an inserted event', events.toSpliced(P - 1, 0, events[P - 2]), P],
    ['two events swapped', events.toSpliced(P - 1, 2, events[P], events[P - 1]), P],
    ['a cut tail', events.slice(0, -2), LAST - 1],
    ['a chain rewritten with fresh hashes', chained(renamed), LAST],
  ])('with %s fails both at the same position', async (_, tampered, position) => {
    expect(await verifyEvents([tampered], trust)).toMatchObject({ ok: false, broken: { position } });
    expect(firstBadPosition(linesOf(tampered), trust.checkpoints, pem)).toBe(position);
  });

  it('is said to be rewritten between two checkpoints', async () => {
    expect((await verifyEvents([chained(renamed)], trust)).broken.problem).toContain(`after event ${P - 2}`);
  });

  it("is not vouched for by another key's checkpoint, or an edited one", async () => {
    const stranger = signed(LAST, generateKeyPairSync('ed25519').privateKey);
    const forged = { ...signed(LAST), hash: chained(renamed).at(-1).hash };
    const notSigned = { ok: false, broken: { problem: expect.stringContaining('not signed') } };
    expect(await verifyEvents([events], { checkpoints: [stranger], publicKey })).toMatchObject(notSigned);
    expect(await verifyEvents([chained(renamed)], { checkpoints: [forged] })).toMatchObject(notSigned);
  });

  it('must have events, whose times do not go back', async () => {
    expect(await verifyEvents([])).toMatchObject({ broken: { position: 1 } });
    const backdated = chained(edited(() => ({ at: '2020-01-01T00:00:00.000Z' })));
    expect(await verifyEvents([backdated])).toMatchObject({ broken: { position: P } });
  });
});

describe('a database', () => {
  async function restored(history = events) {
    const url = await emptyDatabase();
    await restoreLedger({ url }, [history]);
    return { url };
  }
  let original;
  /** Copying a database is several times quicker than restoring into one. */
  async function copy() {
    const { url } = await (original ??= restored());
    const name = `t${randomUUID().slice(0, 8)}`;
    await sql(postgres().databaseUrl('postgres'), `create database ${name} template ${new URL(url).pathname.slice(1)}`);
    return { url: postgres().databaseUrl(name) };
  }
  const asOwner = ({ url }, statement) => sql(url, `alter table events disable trigger append_only; ${statement}`);
  const copyOf = (position, to) =>
    `insert into events select (json_populate_record(e, '{"position": ${to}}')).* from events e where position = ${position}`;

  it.each([
    ['edited data', `update events set data = replace(data::text, '"one"', '"two"')::json where position = ${P}`, P],
    ['a time moved by a microsecond', `update events set at = at + '1 microsecond' where position = ${P}`, P],
    ['a time without end', `update events set at = 'infinity' where position = ${P}`, P],
    ['a removed event', `delete from events where position = ${P}`, P],
    ['an inserted event', `alter table events drop constraint events_pkey; ${copyOf(P, P)}`, P + 1],
    ['an event before the first', `alter table events drop constraint events_position_check; ${copyOf(P, 0)}`, 1],
    ['an appended event', copyOf(P, LAST + 1), LAST + 1],
    [
      'two events swapped',
      `alter table events drop constraint events_pkey; update events set position = ${2 * P + 1} - position where position in (${P}, ${P + 1})`,
      P,
    ],
    ['a cut tail', `delete from events where position >= ${P}`, P],
    ['a head that was moved back', `update head set position = ${P}, hash = '${events[P - 1].hash}'`, P + 1],
  ])('with %s fails, and is not rebuilt', async (_, statement, position) => {
    const database = await copy();
    await asOwner(database, statement);
    expect(await verifyLedger(database)).toMatchObject({ ok: false, broken: { position } });
    await expect(rebuildLedger(database)).rejects.toThrow(`position ${position}`);
  });

  it.each([
    ['rewritten', chained(renamed), LAST],
    ['cut', events.slice(0, P + 1), P + 2],
  ])('that was %s with all its tables fails against kept checkpoints only', async (_, history, position) => {
    const database = await restored(history);
    expect(await verifyLedger(database)).toMatchObject({ ok: true });
    expect(await verifyLedger(database, trust)).toMatchObject({ ok: false, broken: { position } });
  });

  it('has each read table checked, and rebuilt', async () => {
    const database = await copy();
    const tables = projections.flatMap((projection) => Object.keys(projection.tables));
    await sql(database.url, `truncate ${tables.join()}`);
    const { ok, tables: found } = await verifyLedger(database);
    expect([ok, found.map(({ table }) => table)]).toEqual([false, tables]);
    expect((await rebuildLedger(database)).repaired).toEqual(found);
    expect(await verifyLedger(database)).toMatchObject({ ok: true });

    for (const [statement, difference] of [
      [
        `update holdings set tenant_id = host_id where from_position = ${P + 1}`,
        { table: 'holdings', missing: 1, unexpected: 1, position: P + 1 },
      ],
      [
        `update records set body = replace(body::text, 'Bound', 'Available')::json where kind = 'host'`,
        { table: 'records', missing: 1, unexpected: 1 },
      ],
      ['update event_links set last_position = -last_position', { table: 'event_links' }],
      [`insert into event_links select distinct subject, 0, '{}'::bigint[] from event_links`, { table: 'event_links' }],
      [
        `with run as (delete from event_links where ctid = (select min(ctid) from event_links where cardinality(positions) > 2) returning *)
        insert into event_links select subject, positions[2], positions[2:2] from run
        union all select subject, last_position, positions[1:1] || positions[3:] from run`,
        { table: 'event_links' },
      ],
      ['update saved set position = (select position + 1 from head)', { table: 'records' }],
      ['update saved set position = 3', { table: 'records' }],
      ['insert into bindings select claim_id, host_id from bindings', { table: 'bindings', missing: 0, unexpected: 1 }],
    ] as const) {
      await sql(database.url, statement);
      expect((await rebuildLedger(database)).repaired[0]).toMatchObject(difference);
    }
    expect(await rebuildLedger(database)).toMatchObject({ repaired: [] });
  });

  it('takes all of an export or nothing, and only when it is empty', async () => {
    const database = { url: await emptyDatabase() };
    const malformed = chained(edited(({ data }) => ({ data: { ...data, request: 7 } })));
    const impossible = chained(events.toSpliced(P - 1, 1));
    for (const bad of [renamed, malformed, impossible]) {
      await expect(restoreLedger(database, [bad.slice(0, P - 1), bad.slice(P - 1)])).rejects.toThrow(`position ${P}`);
    }
    await expect(restoreLedger(database, [chained(edited(() => ({ schemaVersion: 99 })))])).rejects.toThrow('upgrade');
    expect(await sql(database.url, 'select from events union all select from records')).toEqual([]);

    expect(await verifyLedger(database)).toMatchObject({
      ok: false,
      broken: { problem: 'there are no events at all' },
    });

    await restoreLedger(database, [events], trust);
    const again = [];
    for await (const page of exportLedger(database)) again.push(...page);
    expect(again).toEqual(events);
    await expect(restoreLedger(database, [events])).rejects.toThrow('has a ledger already');
  });
});
