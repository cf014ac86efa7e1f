import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lockDirectory } from '#devstack';
import { whenAborted } from '../command/signals.js';
import { devFiles } from '../config/dev-data-dir.js';
import { unlessNotFound } from '../errors.js';
import { writeLines } from '../output/print.js';
import { note } from '../output/progress.js';
import { startAgentOf } from './agents.js';
import { clusterNames, startClusters } from './clusters.js';
import type { DevFlags } from './command.js';
import { replaceFile } from './files.js';
import { loadSample, readdressSample } from './sample.js';
import { writeShellSetup } from './shell.js';
import { Teardown, settleAll } from './teardown.js';
import { welcome } from './welcome.js';

/** How long a stop waits for what is still starting. An installation is not waited for: it ends with this process. */
const SETTLE_MS = 10_000;

async function takeFolder(dir: string, teardown: Teardown): Promise<void> {
  // The folder holds secrets, and is often inside a git repository.
  if (mkdirSync(dir, { recursive: true, mode: 0o700 })) replaceFile(join(dir, '.gitignore'), '*\n');
  const lock = await lockDirectory(dir).catch((error: unknown) => {
    throw error instanceof Error && error.message.includes('in use')
      ? new Error(`${error.message}, with --data-dir`)
      : error;
  });
  teardown.add(lock.release);
  rmSync(join(dir, devFiles.running), { force: true });
}

async function start(flags: DevFlags, teardown: Teardown, stop: AbortSignal): Promise<void> {
  const dir = resolve(flags.dataDir);
  await takeFolder(dir, teardown);
  const names = clusterNames(flags.clusters);
  note(`Starting Postgres, NATS${flags.kubernetes ? ', Kubernetes' : ''} and a broker in ${dir}`);
  const [clusters, stack] = await settleAll([
    startClusters(dir, flags.kubernetes ? names : [], teardown),
    // Imported while the clusters start, because loading the broker's code takes about as long.
    import('./stack.js').then(({ startStack }) => startStack(dir, teardown)),
  ]);
  stop.throwIfAborted();

  const { admin } = stack;
  for (const name of names) {
    if (!(await admin.clusters.get({ name }).catch(unlessNotFound))) await admin.clusters.apply({ name });
  }
  readdressSample(stack);
  if (flags.sample) await loadSample(stack, clusters.absence ? [] : names, teardown);
  stop.throwIfAborted();
  await settleAll(clusters.running.map((cluster) => startAgentOf(stack, cluster, teardown)));

  writeShellSetup(dir, clusters.kubectl);
  const lines = await welcome(stack, clusters);
  stop.throwIfAborted();
  replaceFile(join(dir, devFiles.running), `${process.pid}\n`);
  teardown.add(() => rmSync(join(dir, devFiles.running), { force: true }));
  await writeLines([...lines, `ready at ${stack.addresses.httpUrl} (Ctrl-C stops everything, and keeps the data)`]);
}

/** Runs until `stop`, and leaves no process behind. */
export async function runDev(flags: DevFlags, stop: AbortSignal): Promise<void> {
  const teardown = new Teardown();
  const stopped = whenAborted(stop).then(() => note('Stopping'));
  try {
    await Promise.race([start(flags, teardown, stop), stopped.then(() => sleep(SETTLE_MS))]);
    await stopped;
  } catch (error) {
    if (!stop.aborted) throw error;
  } finally {
    await teardown.run();
  }
  process.exit();
}
