import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAccount, createOperator, encodeAccount, encodeOperator } from '@nats-io/jwt';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { createAdmin, createKeys, readSettings } from '#broker';
import { startNatsCluster } from '#devstack';
import { tempDirs } from '../../libs/devstack/testing/index.js';
import { startStack } from '../support/index.js';
import { codeOf } from './raw.js';

const newDir = tempDirs();
const stack = await startStack({ brokers: 0 });
afterAll(stack.stop);

it("joins another operator's cluster with an account and its signing key, and outlives a node", async () => {
  const [operator, account, signing] = [createOperator(), createAccount(), createAccount()];
  const limits = { subs: -1, data: -1, payload: -1, conn: -1, wildcards: true };
  const claims = { signing_keys: [signing.getPublicKey()], limits };
  const accountJwt = await encodeAccount('guest', account, claims, { signer: operator });
  const config = `operator: "${await encodeOperator('theirs', operator)}"
    resolver: MEMORY
    resolver_preload: { ${account.getPublicKey()}: "${accountJwt}" }`;
  const cluster = await startNatsCluster({ dir: newDir(), size: 2, config });
  onTestFinished(() => cluster.stop());

  const keys = newDir();
  writeFileSync(
    join(keys, 'account.jwt'),
    `-----BEGIN NATS ACCOUNT JWT-----\n${accountJwt}\n------END NATS ACCOUNT JWT------\n\n`,
  );
  writeFileSync(join(keys, 'signing.nk'), `${Buffer.from(signing.getSeed())}\n`);
  await createKeys(keys);
  expect(readdirSync(keys)).toEqual(['account.jwt', 'checkpoint.key', 'checkpoint.pub', 'signing.nk']);

  const env = { HOSTLEDGER_KEYS_DIR: keys, HOSTLEDGER_NATS_URL: cluster.urls.join(',') };
  onTestFinished((await stack.addBroker(env)).close);
  const admin = await stack.client(await createAdmin(readSettings({ ...stack.env, ...env }), { name: 'joined' }));
  for (const [index, node] of cluster.nodes.entries()) {
    await node.crash();
    expect(await codeOf(admin.hosts.register({ name: `n${index}` }))).toBe('ok');
    await node.start();
  }
});
