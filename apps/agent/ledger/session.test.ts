import { expect, it } from 'vitest';
import { HostledgerError } from '#contracts';
import { Session } from './session.js';

it.each([
  ['agents.applyClaim', 'Unavailable', true],
  ['agents.applyClaim', 'Conflict', false],
  ['agents.lookup', 'Unavailable', false],
])('after %s fails with %s, the term is over: %s', async (operation, code, isOver) => {
  const client = { request: () => Promise.reject(new HostledgerError(code, 'no')) };
  const term = new AbortController();
  await expect(new Session({ client }, { seen: undefined }, term).call(operation, {})).rejects.toThrow('no');
  expect(term.signal.aborted).toBe(isOver);
});
