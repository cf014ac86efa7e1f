import { expect, it } from 'vitest';
import { HostledgerError } from '#contracts';
import { Session } from './session.js';

it.each([
  ['agents.applyClaim', ['Unavailable'], true],
  ['agents.applyClaim', ['Conflict'], false],
  ['agents.applyClaim', ['Unavailable', 'Conflict'], true],
  ['agents.applyClaim', ['Unavailable', 'Overloaded'], true],
  ['agents.applyClaim', ['Overloaded', 'Conflict'], false],
  ['agents.lookup', ['Unavailable'], false],
])('after the tries of %s fail with %j, the leadership is over: %s', async (operation, codes, isOver) => {
  const errors = codes.map((code) => new HostledgerError(code, 'no'));
  const client = {
    async request(_name, _input, { onRetry }) {
      errors.slice(0, -1).forEach(onRetry);
      throw errors.at(-1);
    },
  };
  const leadership = new AbortController();
  await expect(new Session({ client }, { seen: undefined }, leadership).call(operation, {})).rejects.toThrow('no');
  expect(leadership.signal.aborted).toBe(isOver);
});
