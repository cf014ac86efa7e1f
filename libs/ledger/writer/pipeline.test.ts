import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { Session } from '../database/session.js';
import { Imports, type Ledger, verifyLedger } from '../index.js';
import { Replica } from '../replica/replica.js';
import { holdNextCommit } from '../testing/held-commit.js';
import { admin, ledgers, openLedger, sql } from '../testing/ledgers.js';
import { Batch } from './batch.js';
import { TURN_MS } from './fair-queue.js';
import { MOST_AGE_MS } from './optimistic-append.js';

const { fresh } = ledgers();
afterEach(() => void vi.restoreAllMocks());

const register = (ledger: Ledger, name: string) => ledger.execute(admin, 'hosts.register', { name });
const claim = (ledger: Ledger, name: string, more = {}) =>
  ledger.execute(admin, 'claims.create', { tenant: 'a', name, ...more });
const hostNames = async (ledger: Ledger) =>
  (await ledger.query(admin, 'hosts.list', {})).result.items.map(({ name }) => name);

/** Holds the commit of `first`, and waits until `second` has been decided on top of it. */
async function twoUnderWay<A, B>(ledger: Ledger, sendFirst: () => Promise<A>, sendSecond: () => Promise<B>) {
  await ledger.query(admin, 'ledger.status', {});
  // On a slow machine the last reading of the clock could be too old.
  vi.spyOn(Replica.prototype, 'beginOptimistically').mockReturnValueOnce(true).mockReturnValueOnce(true);
  // And the first batch could use up its time, after which none is decided on top of it.
  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
  const holding = holdNextCommit();
  const first = sendFirst();
  const commit = await holding;
  clock.mockRestore();
  const decide = vi.spyOn(Batch.prototype, 'decide');
  const second = sendSecond();
  await expect.poll(() => (decide.mock.contexts[0] as Batch | undefined)?.answers.length).toBe(1);
  return { first, second, commit };
}

describe('a batch that is decided while the last one commits', () => {
  it('builds on that one, and neither is shown before it is committed', async () => {
    const onCommitted = vi.fn();
    const { ledger } = await fresh({ onCommitted });
    const { first, second, commit } = await twoUnderWay(
      ledger,
      () => register(ledger, 'n1'),
      () => claim(ledger, 'c'),
    );
    const seen = vi.fn();
    onCommitted.mockClear();
    const names = hostNames(ledger);
    for (const reply of [first, second, names]) void reply.then(seen);
    await ledger.withDatabase((db) => db.selectFrom('head').selectAll().execute());
    expect([seen.mock.calls, onCommitted.mock.calls]).toEqual([[], []]);

    commit.send();
    expect((await second).result.hosts).toMatchObject([{ name: 'n1' }]);
    expect((await second).position).toBe((await first).position + 2);
    expect(await names).toEqual(['n1']);
  });

  it('is decided again, and not sent, if it has waited so long that its time would be refused', async () => {
    const { ledger } = await fresh();
    const { first, second, commit } = await twoUnderWay(
      ledger,
      () => register(ledger, 'n1'),
      () => claim(ledger, 'c'),
    );
    const rollback = vi.spyOn(Batch.prototype, 'rollback');
    const statements = vi.spyOn(Batch.prototype, 'statements');
    const ahead = vi.mocked(Batch.prototype.decide).mock.contexts[0] as Batch;
    Object.assign(ahead, { begun: ahead.begun - MOST_AGE_MS });
    commit.send();
    await first;
    expect((await second).result.hosts).toMatchObject([{ name: 'n1' }]);
    expect([rollback, statements].map(({ mock }) => mock.contexts.includes(ahead))).toEqual([true, false]);
  });

  it.each([
    ['takes in a command that comes while the replies go out', false],
    ['is decided again if that command makes it throw', true],
  ])('%s', async (_, throws) => {
    const { ledger } = await fresh();
    const { first, second, commit } = await twoUnderWay(
      ledger,
      () => register(ledger, 'n1'),
      () => claim(ledger, 'c'),
    );
    const decide = vi.mocked(Batch.prototype.decide);
    const ahead = decide.mock.contexts[0] as Batch;
    // However slow the machine is, the batch has time left.
    vi.spyOn(performance, 'now').mockReturnValue(ahead.begun);
    vi.spyOn(ahead, 'hasRoom', 'get').mockReturnValue(true);
    if (throws) decide.mockImplementationOnce(() => expect.unreachable('a fault'));
    const third = first.then(() => register(ledger, 'n2'));
    const statements = vi.spyOn(Batch.prototype, 'statements');
    commit.send();
    expect((await third).position).toBe((await second).position);
    expect(statements.mock.contexts.includes(ahead)).toBe(!throws);
  });

  it('is decided again if that one was stale', async () => {
    const { url, ledger } = await fresh();
    const other = await openLedger(url);
    const { first, second, commit } = await twoUnderWay(
      ledger,
      () => register(ledger, 'n1'),
      () => claim(ledger, 'c'),
    );
    await register(other, 'n1');
    await claim(other, 'theirs');
    commit.send();
    await Promise.allSettled([first]);
    expect((await second).result).toMatchObject({ phase: 'Pending', hosts: [] });
  });

  it('is undone, and never sent, if that one is lost', async () => {
    const { url, ledger } = await fresh();
    const { first, second, commit } = await twoUnderWay(
      ledger,
      () => register(ledger, 'n1'),
      () => register(ledger, 'n2'),
    );
    const names = hostNames(ledger);
    commit.fail();
    for (const { reason } of (await Promise.allSettled([first, second, names])) as PromiseRejectedResult[])
      expect(reason).toMatchObject({ code: 'Unavailable' });
    await expect.poll(() => hostNames(ledger)).toEqual([]);
    expect(await sql(url, "select from events where type = 'HostRegistered'")).toEqual([]);
  });

  it('can fail alone, and no read sees it then', async () => {
    const { url, ledger } = await fresh();
    await sql(url, "insert into identity_keys values ('name n2', 'somebody else')");
    const { first, second, commit } = await twoUnderWay(
      ledger,
      () => register(ledger, 'n1'),
      () => register(ledger, 'n2'),
    );
    const names = hostNames(ledger);
    commit.send();
    await expect(second).rejects.toMatchObject({ code: 'Conflict' });
    expect((await first).result.name).toBe('n1');
    expect(await names).toEqual(['n1']);
  });

  it("knows a repeat of that one's request", async () => {
    const { ledger } = await fresh();
    const send = () => claim(ledger, 'c', { requestId: 'r1' });
    const { first, second, commit } = await twoUnderWay(ledger, send, send);
    commit.send();
    expect(await second).toMatchObject({ result: { id: (await first).result.id }, repeated: true });
  });

  it('leaves memory as the events have it, whichever batches fail', async () => {
    const { url, ledger } = await fresh();
    for (let n = 0; n < 8; n++) await register(ledger, `n${n}`);
    vi.spyOn(Replica.prototype, 'backOff').mockImplementation(() => {});
    const { commit } = Session.prototype;
    let commits = 0;
    const callers: Promise<void>[] = [];
    vi.spyOn(Session.prototype, 'commit').mockImplementation(async function (this: Session, statements) {
      const all = [...statements];
      const fails = all.some(({ name }) => name?.startsWith('insert events')) && ++commits % 3 === 0;
      // Callers that began together would stay in one batch, so each joins during a commit.
      if (callers.length < 12) callers.push(caller(callers.length));
      for (let turns = 0; turns < 3; turns++) await nextTurn();
      return commit.call(this, fails ? [...all, { text: 'select refuse_stale_batch()' }] : all);
    });
    const committed = vi.spyOn(Batch.prototype, 'committed');
    const shown: string[] = [];
    async function caller(n: number): Promise<void> {
      for (let round = 0; round < 15; round++) {
        const { id } = (await claim(ledger, `c${n}-${round}`)).result;
        if (n % 2)
          shown.push(
            ...(await ledger.read(admin, 'claims.list', (state) => [...state.claims.all()])).result.map(
              (one) => one.id,
            ),
          );
        await ledger.execute(admin, 'claims.release', { id });
      }
    }
    callers.push(caller(0));
    for (const one of callers) await one;

    expect(committed.mock.calls.some(([next]) => next !== undefined)).toBe(true);
    const written = await sql(url, "select data->>'claimId' as id from events where type = 'ClaimRequested'");
    expect(written).toHaveLength(12 * 15);
    expect(written.map(({ id }) => id)).toEqual(expect.arrayContaining([...new Set(shown)]));
    expect([...ledger.peek().claims.all()]).toEqual([]);
    await ledger.readHistory(admin, 'ledger.status', () => {});
    expect(await verifyLedger({ url })).toMatchObject({ ok: true, tables: [] });
  });
});

describe('while an import is written', () => {
  async function staged(ledger: Ledger, length: number) {
    const [imports, importId] = [new Imports(ledger), randomUUID()];
    const entries = Array.from({ length }, (_, n) => ({ host: { name: `new-${n}` } }));
    await imports.stage(admin, { importId, chunk: 0, entries }, async (given) => given);
    return () => imports.commit(admin, { importId, chunks: 1 });
  }

  /** As when a batch's time is up, or its commands must wait for the scheduler. */
  function* decideNothing() {}

  async function importUnderWay(ledger: Ledger) {
    const send = await staged(ledger, 500);
    const holding = holdNextCommit();
    const done = send();
    const commit = await holding;
    onTestFinished(commit.send);
    return { done, commit };
  }

  it('reads show the ledger without it, and dry runs wait', async () => {
    const { ledger } = await fresh();
    await register(ledger, 'old');
    const { id } = (await claim(ledger, 'ended')).result;
    const { position } = await ledger.execute(admin, 'claims.release', { id });
    const { done, commit } = await importUnderWay(ledger);
    const dryRun = claim(ledger, 'large', { count: 2, dryRun: true });

    expect(await hostNames(ledger)).toEqual(['old']);
    expect(await ledger.query(admin, 'claims.get', { id })).toMatchObject({ result: { phase: 'Released' }, position });
    expect((await ledger.listEvents(admin, 'events.list', { type: 'HostRegistered' })).result.items).toHaveLength(1);
    commit.send();
    expect((await done).result.created).toBe(500);
    expect((await dryRun).result.phase).toBe('Bound');
    expect(await hostNames(ledger)).toContain('new-0');
  });

  it('reads go on although an earlier batch did not come to it', async () => {
    const { ledger } = await fresh();
    vi.spyOn(Batch.prototype, 'decide').mockImplementationOnce(decideNothing);
    const { done, commit } = await importUnderWay(ledger);
    expect(await hostNames(ledger)).toEqual([]);
    commit.send();
    expect((await done).result.created).toBe(500);
  });

  it('reads go on while batch after batch passes it over', async () => {
    const { ledger } = await fresh();
    const send = await staged(ledger, 1);
    const decide = vi.spyOn(Batch.prototype, 'decide').mockImplementation(decideNothing);
    const done = send();
    await expect.poll(() => decide.mock.calls.length).toBeGreaterThan(0);
    expect(await hostNames(ledger)).toEqual([]);
    decide.mockRestore();
    expect((await done).result.created).toBe(1);
  });

  it("one caller's costly reads do not keep another's waiting", async () => {
    const { ledger } = await fresh();
    await ledger.execute(admin, 'principals.create', { id: randomUUID(), name: 'other', role: 'admin' });
    const { done, commit } = await importUnderWay(ledger);
    const order: string[] = [];
    let cheap: Promise<unknown> | undefined;
    function costly(): void {
      cheap ??= ledger.read({ principal: 'other' }, 'hosts.list', () => order.push('cheap'));
      for (const until = performance.now() + TURN_MS; performance.now() <= until;);
      order.push('costly');
    }
    await Promise.all([1, 2, 3].map(() => ledger.read(admin, 'hosts.list', costly)));
    await cheap;
    commit.send();
    await done;
    expect(order.slice(0, 3)).toContain('cheap');
  });

  it('no read misses what another replica wrote after the lock was lost', async () => {
    const { url, ledger } = await fresh();
    const other = await openLedger(url);
    const { done, commit } = await importUnderWay(ledger);
    await sql(url, 'select pg_terminate_backend(pid) from pg_stat_activity, head where backend_xid = head.xmax');
    await register(other, 'theirs');
    const pipeline = vi.spyOn(Session.prototype, 'pipeline');
    const names = hostNames(ledger).catch(({ code }) => code);
    await expect.poll(() => pipeline.mock.calls.some(([[first]]) => first?.name === 'same head')).toBe(true);
    await Promise.all(pipeline.mock.results.map(({ value }) => value));
    commit.send();
    await expect(done).rejects.toMatchObject({ code: 'Unavailable' });
    expect(await names).toBe('Unavailable');
    await expect.poll(() => hostNames(ledger)).toEqual(['theirs']);
  });
});

describe('a reply that is prepared while its batch commits', () => {
  it('is the very reply that follows, with the position of the last event of its batch', async () => {
    const { ledger } = await fresh();
    const prepareReply = vi.fn();
    // On a slow machine the batch could use up its time before the second command.
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
    const holding = holdNextCommit();
    const replies = ['n1', 'n2'].map((name) => ledger.execute({ ...admin, prepareReply }, 'hosts.register', { name }));
    const commit = await holding;
    clock.mockRestore();
    await expect.poll(() => prepareReply.mock.calls.length).toBe(2);
    const prepared = structuredClone(prepareReply.mock.calls[0]![0]);
    commit.send();
    const [first, second] = await Promise.all(replies);
    expect(first).toBe(prepareReply.mock.calls[0]![0]);
    expect(first).toEqual(prepared);
    const { position } = await ledger.query(admin, 'ledger.status', {});
    expect([first!.position, second!.position]).toEqual([position, position]);
  });

  it('does not follow if the batch is decided again', async () => {
    const { url, ledger } = await fresh();
    await register(ledger, 'n1');
    const other = await openLedger(url);
    await ledger.query(admin, 'ledger.status', {});
    vi.spyOn(Replica.prototype, 'beginOptimistically').mockReturnValueOnce(true);
    const prepareReply = vi.fn();
    const holding = holdNextCommit();
    const reply = ledger.execute({ ...admin, prepareReply }, 'claims.create', { tenant: 'a', name: 'second' });
    const commit = await holding;
    await claim(other, 'first');
    commit.send();
    expect((await reply).result.phase).toBe('Pending');
    expect(prepareReply.mock.calls.map(([{ result }]) => result.phase)).toEqual(['Bound', 'Pending']);
    expect(await reply).toBe(prepareReply.mock.calls[1]![0]);
  });

  it('still follows, as do the others, if it could not be prepared', async () => {
    const { ledger } = await fresh();
    const prepareReply = () => {
      throw new Error('too large');
    };
    const replies = [
      ledger.execute({ ...admin, prepareReply }, 'hosts.register', { name: 'n1' }),
      register(ledger, 'n2'),
    ];
    const [, second] = await Promise.all(replies);
    expect(second!.position).toBe((await ledger.query(admin, 'ledger.status', {})).position);
  });
});
