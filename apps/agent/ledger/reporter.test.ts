import { expect, it } from 'vitest';
import { parseInput } from '#contracts';
import { Reporter } from './reporter.js';

it('fails a malformed report alone, and sends the others in their order with few requests', async () => {
  const taken: string[] = [];
  let requests = 0;
  const session = {
    confirm: async () => {},
    async call(name, input) {
      requests++;
      taken.push(...parseInput(name, { ...input, epoch: 1 }).reports.map(({ namespace }) => namespace));
      return { refused: [] };
    },
  };
  const { report } = new Reporter(session, () => {});
  const namespaces = Array.from({ length: 64 }, (_, n) => (n === 40 ? 'NUL\0' : `n${n}`));
  const claimId = crypto.randomUUID();
  const outcomes = await Promise.allSettled(
    namespaces.map((namespace) => report({ kind: 'gone', claimId, namespace })),
  );
  expect(outcomes.flatMap(({ status }, n) => (status === 'rejected' ? n : []))).toEqual([40]);
  expect([taken, requests]).toEqual([namespaces.toSpliced(40, 1), 13]);
});
