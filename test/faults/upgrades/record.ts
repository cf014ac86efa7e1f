import { writeFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { exportLedger } from '#ledger';
import type { Stack } from '../../support/stack.js';
import { type Answer, type Call, loadDump, type Send, sendEach, withBroker } from './brokers.js';
import { filesOf, type Recording } from './files.js';
import { connections, notAskable, queries, questionsAbout } from './questions.js';

async function reconnect(send: Send): Promise<Answer[]> {
  const connected = await sendEach(send, await connections(send));
  const feeds = (await questionsAbout(send)).filter(
    ({ as, operation }) => as === 'admin' && /^agents\./.test(operation),
  );
  return [...connected, ...(await sendEach(send, feeds))];
}

/** Stores a dump's export, a checkpoint, and what this version answers to queries and to repeats of `commands`. */
export async function record(stack: Stack, name: string, dump: string, commands: Call[]): Promise<void> {
  const url = await stack.postgres.createDatabase(`copy_${name.replace(/\W/g, '_')}`);
  await loadDump(url, dump);
  const events = [];
  for await (const page of exportLedger({ url })) events.push(...page);

  const { checkpoint, ...said } = await withBroker(stack, url, async (send) => ({
    answers: await sendEach(send, await questionsAbout(send)),
    repeats: (await sendEach(send, commands)).map((repeat) => ({ ...repeat, result: undefined })),
    checkpoint: (await send({ as: 'admin', operation: 'audit.checkpoint', input: {} })).result,
    reconnection: await reconnect(send),
  }));
  if (checkpoint.position !== events.length)
    throw new Error(`${name} does not stand still: a timer has fired, or a repeat has acted`);

  const recording: Recording = { queries: queries.filter((query) => !notAskable[query]), ...said };
  const files = filesOf(name);
  const once = { flag: 'wx' };
  writeFileSync(files.export, events.map((event) => `${JSON.stringify(event)}\n`).join(''), once);
  writeFileSync(files.checkpoint, `${JSON.stringify(checkpoint, undefined, 2)}\n`, once);
  writeFileSync(files.recording, brotliCompressSync(JSON.stringify(recording)), once);
}
