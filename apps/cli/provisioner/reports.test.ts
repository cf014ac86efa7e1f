import { expect, it } from 'vitest';
import { parseInput, type Task } from '#contracts';
import { reportOf } from './reports.js';

const ID = '00000000-0000-4000-8000-000000000000';

/** Also checks that the broker would take the report. */
function report(action: Task['action'], stdout: string, host = {}) {
  const task = { action, host: { id: ID, bindingId: ID, releaseId: ID, ...host } } as Task;
  const { operation, input } = reportOf(task, '/opt/wipe', { ended: 'well', stdout }, ID, () => undefined);
  return parseInput(operation, input);
}

it.each([
  ['', undefined],
  ['192.0.2.7\n', { output: '192.0.2.7' }],
  ['{\n "address": "a"\n}', { address: 'a' }],
  ['installing\n{"address": "a"}\n', { address: 'a' }],
  ['a\0b', { output: 'ab' }],
  ['{"__proto__": 1}', { output: '{"__proto__": 1}' }],
  [`${'😀'.repeat(999)}done`, { output: expect.stringMatching(/😀done$/) }],
])('makes details of the output %#', (stdout, details) => {
  expect(report('bind', stdout)).toEqual({ id: ID, bindingId: ID, worker: ID, details });
});

it("keeps the end of a wipe's output as evidence, and the program as the method", () => {
  expect(report('release', `${'x'.repeat(9000)}ok`)).toMatchObject({
    method: 'wipe',
    evidence: expect.stringMatching(/ok$/),
  });
  expect(report('release', '{"method":"shred","evidence":"e"}')).toMatchObject({ method: 'shred', evidence: 'e' });
});

it('fails a wipe that left a known BMC password, instead of wiping again and again', () => {
  const host = { needsNewCredentials: true, bmc: { credentialsVersion: 2 } };
  expect(report('release', '', host)).toMatchObject({ failure: expect.stringContaining('at least 3') });
  expect(report('release', '{"credentialsVersion":3}', host)).not.toHaveProperty('failure');
});
