import assert from 'node:assert/strict';
import { HostledgerError, limits } from '#contracts';
import { CLUSTER } from '../fleet.js';
import { inParallel } from '../statistics.js';
import { NEIGHBOUR, type Scenario, type Stage } from './scenario.js';

const CALLERS = 4;
const CLASSES = 600;
const MOVES = 2000;
const NO_OPS = 20_000;
/** What has ended should leave nothing. This allows for caches that a busy broker fills anyway. */
export const LITTLE_HEAP = 16 * 2 ** 20;

/** The most heap for their text: an empty object, or one with a key of its own, every few bytes. */
const heavy = (n: number) => ({
  list: n % 2 ? Array(5000).fill({}) : Array.from({ length: 1000 }, (_, key) => ({ [`k${n}.${key}`]: 0 })),
});

const liveRecords = async ({ site }: Stage, kinds: string): Promise<number> =>
  (await site.sql(`select count(*)::int from records where kind in (${kinds})`))[0].count;

export const fullBudget: Scenario = {
  name: 'budget',
  async send({ neighbour }) {
    let isFull = false;
    const noteFull = (error: unknown): void => {
      if (!(error instanceof HostledgerError) || error.details.limit !== 'maxStoredBytes') throw error;
      isFull = true;
    };
    await inParallel(2 * CLASSES, CALLERS, async (n) => {
      if (!isFull) await neighbour.classes.apply({ name: `k${n}`, parameters: heavy(n) }).catch(noteFull);
    });
  },
  check: ({ neighbour }) =>
    assert.rejects(neighbour.classes.apply({ name: 'more', parameters: heavy(1) }), /maxStoredBytes/),
  heapBytes: 4 * limits.storedBytes,
};

const [from, to] = ['left', 'right'].map((namespace) => ({ cluster: CLUSTER, namespace }));

export const endedThings: Scenario = {
  name: 'ended',
  prepare: ({ site }) => site.admin.tenants.apply({ name: NEIGHBOUR, namespaces: [from, to] }),
  async send({ neighbour, scaled }) {
    await inParallel(scaled(CLASSES), CALLERS, async (n) => {
      const { id } = await neighbour.classes.apply({ name: `k${n}`, parameters: heavy(n) });
      await neighbour.classes.delete({ id });
    });
    for (let n = 0; n < scaled(MOVES); n++)
      await neighbour.moves.abort({ id: (await neighbour.moves.start({ from, to })).id });
    await inParallel(scaled(NO_OPS), CALLERS, () => neighbour.classes.apply({ name: 'same' }));
  },
  async check(stage) {
    assert.equal((await stage.neighbour.moves.list({ limit: 1 })).items[0]?.phase, 'Aborted');
    assert.equal(await liveRecords(stage, `'class', 'move'`), 1, 'what has ended is among the records for start-up');
  },
  heapBytes: LITTLE_HEAP,
};
