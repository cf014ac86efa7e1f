import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { eventSchemas } from '#contracts';
import { exportLedger, migrate, publicKeyOf, rebuildLedger, restoreLedger, verifyEvents, verifyLedger } from '#ledger';
import { type Stack, startStack } from '../../support/stack.js';
import { type Answer, loadDump, type Send, sendEach, withBroker } from './brokers.js';
import { comparableTo } from './compare.js';
import { readStored, storedNames } from './files.js';
import { notAskable, queries, questions } from './questions.js';

let stack: Stack;
beforeAll(async () => void (stack = await startStack({ brokers: 0 })));
afterAll(() => stack?.stop());

const emptyDatabase = () => stack.postgres.createDatabase(`t${randomUUID().slice(0, 8)}`);
const asAdmin = (operation, input = {}) => ({ as: 'admin', operation, input });
const titleOf = ({ as, operation, input }: Answer) => `${operation} ${JSON.stringify(input)} as ${as}`;

async function* pagesOf(events: unknown[]) {
  yield events;
}

describe.each(storedNames())('the stored ledger %s', (name) => {
  const { dump, events, checkpoint, answers, repeats, reconnection, queries: queriesThen } = readStored(name);
  const trust = { checkpoints: [checkpoint], publicKey: publicKeyOf(checkpoint.publicKey) };
  const whole = { ok: true, signedUpTo: events.length };
  const comparable = comparableTo([...answers, ...reconnection]);

  async function migrated(): Promise<string> {
    const url = await emptyDatabase();
    await loadDump(url, dump);
    await Promise.all([migrate({ url }), migrate({ url }), migrate({ url })]);
    return url;
  }

  async function expectSame(send: Send, recorded: Answer[]): Promise<void> {
    for (const answer of recorded) expect(comparable(await send(answer)), titleOf(answer)).toEqual(comparable(answer));
  }

  async function expectNoSecondEffect(send: Send, commands: Answer[]): Promise<void> {
    expect(commands).not.toEqual([]);
    for (const command of commands) expect((await send(command)).error, titleOf(command)).toBe(command.error);
    expect((await send(asAdmin('ledger.status'))).result.head.position).toBe(events.length);
  }

  async function expectNewClaimBound(send: Send): Promise<void> {
    const [, claim] = await sendEach(send, [
      asAdmin('hosts.register', { name: 'new' }),
      asAdmin('claims.create', { tenant: 'a', name: 'new', hostNames: ['new'], target: null }),
    ]);
    expect(claim).toMatchObject({ result: { phase: 'Bound' } });
  }

  it('has an answer to every query of its version', () => {
    const answered = new Set(
      [...answers, ...reconnection].filter(({ error }) => !error).map(({ operation }) => operation),
    );
    expect(queriesThen.filter((query) => !answered.has(query))).toEqual([]);
  });

  it('migrates, verifies, gives the same answers, knows its requests and takes new claims', async () => {
    const url = await migrated();
    expect(await verifyLedger({ url }, trust)).toMatchObject(whole);
    const exported = [];
    for await (const page of exportLedger({ url })) exported.push(...page);
    expect(exported).toEqual(events);
    await withBroker(stack, url, async (send) => {
      await expectSame(send, answers);
      await expectNoSecondEffect(send, repeats);
      await expectSame(send, reconnection);
      await expectNewClaimBound(send);
    });
    expect(await verifyLedger({ url }, trust)).toMatchObject(whole);
  });

  it('gives the same answers once its tables are rebuilt', async () => {
    const url = await migrated();
    await rebuildLedger({ url });
    await withBroker(stack, url, (send) => expectSame(send, [...answers, ...reconnection]));
  });

  it('gives the same answers once it is restored from its export', async () => {
    expect(await verifyEvents(pagesOf(events), trust)).toMatchObject(whole);
    const url = await emptyDatabase();
    await restoreLedger({ url }, pagesOf(events), trust);
    expect(await verifyLedger({ url }, trust)).toMatchObject(whole);
    // An export lacks the requests that changed nothing.
    const exported = new Set(events.map(({ requestId }) => requestId));
    const known = repeats.filter(({ input }) => exported.has(input.requestId));
    await withBroker(stack, url, async (send) => {
      await expectSame(send, answers);
      await expectNoSecondEffect(send, known);
      await expectSame(send, reconnection);
    });
  });
});

describe('the stored ledgers', () => {
  it('have every type of event among them', () => {
    const types = new Set(storedNames().flatMap((name) => readStored(name).events.map(({ type }) => type)));
    const missing = Object.keys(eventSchemas).filter((type) => !types.has(type));
    expect(missing, 'add them to every-event.ts, and run: npm run fixture -- VERSION').toEqual([]);
  });

  it('are asked every query, unless a reason is given', () => {
    const missing = queries.filter((query) => !questions[query] && !notAskable[query]);
    expect(missing, 'add them to questions.ts').toEqual([]);
  });

  it('agree with the lists that were stored with the first one', () => {
    const lists = JSON.parse(readFileSync(new URL('./ledgers/0.1.0.json', import.meta.url), 'utf8'));
    const { answers } = readStored('0.1.0');
    for (const [kind, items] of Object.entries(lists))
      expect(answers.find(({ operation }) => operation === `${kind}.list`)?.result).toMatchObject({ items });
  });
});
