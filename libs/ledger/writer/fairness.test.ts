import { expect, it, onTestFinished, vi } from 'vitest';
import { rules } from '#domain';
import { SYSTEM } from '../index.js';
import { admin, ledgers } from '../testing/ledgers.js';
import { TURN_MS } from './fair-queue.js';

const { fresh } = ledgers();

it.each(['reads', 'commands'])("serves another caller between one caller's costly %s, and loses none", async (kind) => {
  const { ledger } = await fresh();
  const now = performance.now.bind(performance);
  let spent = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now() + spent);
  onTestFinished(() => void vi.restoreAllMocks());
  const served: string[] = [];
  let other: Promise<unknown> | undefined;
  const work = (name: string) => {
    served.push(name);
    spent += TURN_MS + 1;
    other ??= send(SYSTEM, 'other');
  };
  const { decide } = rules['pools.apply'];
  vi.spyOn(rules['pools.apply'], 'decide').mockImplementation((state, input, context) => {
    work(input.name);
    return decide(state, input, context);
  });
  const send = (caller: typeof admin, name: string) =>
    kind === 'reads'
      ? ledger.read(caller, 'pools.list', () => work(name))
      : ledger.execute(caller, 'pools.apply', { name });

  await Promise.all(['a', 'b', 'c', 'd', 'e'].map((name) => send(admin, name)));
  await other;
  // The clock that runs ahead here has a batch decided twice.
  expect([...new Set(served)]).toEqual(['a', 'b', 'other', 'c', 'd', 'e']);
});
