import { randomUUID } from 'node:crypto';
import { afterAll, expect, it } from 'vitest';
import { startStack } from '../support/index.js';
import { startReceiver } from '../support/receiver.js';

// These need a ledger with no subscription, and a broker that has never sent a notification.
const receiver = await startReceiver();
const stack = await startStack({ env: { HOSTLEDGER_WEBHOOK_ALLOW: '127.0.0.1/32' } });
afterAll(() => receiver.stop().then(stack.stop));
const { admin } = stack;

const urls = () => stack.sql('select subscription_id from subscription_urls');

it('forgets the URL of an only subscription that is deleted at once', async () => {
  // The sender rests after each commit, and so mostly misses the next two.
  await admin.tenants.apply({ name: 'brief' });
  await admin.subscriptions.apply({ tenant: 'brief', name: 'only', url: receiver.urlOf('only') });
  await admin.tenants.delete({ name: 'brief' });
  await expect.poll(urls).toEqual([]);
});

it('forgets a URL that a stopped broker left behind', async () => {
  await Promise.all(stack.brokers.splice(0).map((broker) => broker.close()));
  await stack.sql(`insert into subscription_urls values ($1, 'sealed', 1)`, [randomUUID()]);
  await stack.addBroker();
  await expect.poll(urls).toEqual([]);
});
