import 'reflect-metadata';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { Commits } from './commits.js';

it('tells every listener of a hold at once, and of another commit after the replies', async () => {
  const commits = new Commits();
  const told: string[] = [];
  for (const name of ['a', 'b']) commits.listen(({ position }) => told.push(`${name}${position}`));
  const commit = { events: 1, requests: 1, subjects: new Set<string>() };
  commits.announce({ ...commit, position: 1, concernsAll: true });
  commits.announce({ ...commit, position: 2, concernsAll: false });
  expect(told).toEqual(['a1', 'b1']);
  await nextTurn();
  expect(told).toEqual(['a1', 'b1', 'a2', 'b2']);
});
