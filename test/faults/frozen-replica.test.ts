import { connect, credsAuthenticator } from 'nats';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { readSettings } from '#broker';
import { brokerCredentials } from '../../apps/broker/keys/nats-credentials.js';
import { codeOf, times } from '../api/raw.js';
import { startStack } from '../support/index.js';

const stack = await startStack();
afterAll(stack.stop);

it('loses no more requests to a replica that takes them and never answers, after the first time-out', async () => {
  const credentials = await brokerCredentials(readSettings(stack.env).keys);
  const frozen = await connect({
    servers: stack.nats.url,
    authenticator: credsAuthenticator(Buffer.from(credentials)),
  });
  onTestFinished(() => frozen.close());
  frozen.subscribe('hostledger.v1.*.>', { queue: 'hostledger', callback: () => undefined });
  await frozen.flush();

  const list = (timeoutMs) => codeOf(stack.admin.pools.list({}, { retry: false, timeoutMs }));
  expect(await times(40, () => list(500))).toContain('Unavailable');
  await expect.poll(async () => new Set(await times(40, () => list(2000)))).toEqual(new Set(['ok']));
});
