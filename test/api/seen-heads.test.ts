import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { readSettings } from '#broker';
import type { SignedHead } from '#contracts';
import { HeadSigner } from '#ledger';
import { type Stack, startStack } from '../support/stack.js';

let stack: Stack;
beforeAll(async () => void (stack = await startStack()));
afterAll(() => stack?.stop());

const madeUp = (position: number): SignedHead => ({ position, hash: 'f'.repeat(64) });
const holds = async () =>
  (await stack.admin.fleet.status()).attention.filter(({ kind }) => kind.endsWith('OnHold')).map(({ name }) => name);

async function agentOf(cluster: string) {
  await stack.admin.clusters.apply({ name: cluster });
  const { agents } = await stack.as({ role: 'agent', cluster });
  const { epoch, head } = await agents.connect({ instance: randomUUID(), clusterUid: cluster });
  return { agents, epoch, head, show: async (seen?: SignedHead) => (await agents.desired({ epoch, seen })).onHold };
}

it('stops only the cluster whose agent shows a head that no broker signed, with one event however many it shows', async () => {
  const [east, west] = [await agentOf('east'), await agentOf('west')];
  const { head } = await stack.admin.ledger.status();
  const stranger = new HeadSigner(generateKeyPairSync('ed25519').privateKey);
  for (const seen of [madeUp(900), stranger.sign(madeUp(901)), { ...east.head, position: 902 }])
    expect(await east.show(seen)).toBe(true);
  expect(await west.show(west.head)).toBe(false);
  expect(await stack.admin.ledger.status()).toEqual({ head: expect.objectContaining({ position: head.position + 1 }) });
  expect(await holds()).toEqual(['east']);

  await stack.admin.clusters.resume({ name: 'east', reason: 'nothing was restored' });
  expect(await east.show(madeUp(900))).toBe(false);
  expect(await holds()).toEqual([]);
});

it('ignores an unsigned head in a request that is refused', async () => {
  const { agents, epoch } = await agentOf('north');
  const seen = madeUp(900);
  await expect(agents.desired({ epoch: epoch + 1, seen })).rejects.toThrow('is over');
  await expect(agents.connect({ instance: randomUUID(), clusterUid: 'other', seen })).rejects.toThrow('is pinned');
  expect(await holds()).toEqual([]);
});

it('serves an agent that has lost the signature of a true head, as one of 0.1.0 does', async () => {
  const { head, show } = await agentOf('old');
  const [{ hash }] = await stack.sql('select hash from events where position = 1');
  expect(await show({ position: head.position, hash: head.hash })).toBe(false);
  expect(await show({ position: 1, hash })).toBe(false);
});

it('holds the whole ledger for a signed head that it lacks, also when the loss took the session with it', async () => {
  const { agents, epoch, head } = await agentOf('south');
  const signer = new HeadSigner(readSettings(stack.env).keys.checkpointKey);
  expect(signer.hasSigned(head)).toBe(true);
  await expect(agents.desired({ epoch: epoch + 1, seen: signer.sign(madeUp(900)) })).rejects.toThrow('is over');
  expect(await holds()).toEqual(['ledger']);
});
