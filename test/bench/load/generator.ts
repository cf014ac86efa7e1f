// The one load generator, in a process of its own. It takes jobs as messages, and answers each with what it measured.
import { kubernetesDriver } from '../baselines/kubernetes.js';
import { quantile } from '../statistics.js';
import type { Driver, Job, Measured } from './job.js';
import { natsDriver } from './nats-driver.js';

const LOTS_IN_USE = 100;

let claims = 0;
/** Above every fleet that the rig fills. */
let hosts = 2_000_000;

/** Returns how long the claim took. It checks what it is told: the claim is bound, and nobody holds that host. */
async function claimAndRelease(driver: Driver, job: Job, caller: number, held: Set<string>): Promise<number> {
  const started = performance.now();
  const { host, release } = await driver.claim(
    caller,
    `c${claims++}`,
    job.work === 'claim lot' ? `lot=l${caller % LOTS_IN_USE}` : undefined,
  );
  const took = performance.now() - started;
  if (held.has(host)) throw new Error(`host ${host} was given twice`);
  held.add(host);
  // Other replies that have arrived are read while this host counts as held.
  await new Promise(setImmediate);
  held.delete(host);
  await release();
  return took;
}

async function register(driver: Driver, caller: number): Promise<number> {
  const started = performance.now();
  await driver.register(caller, hosts++);
  return performance.now() - started;
}

async function run(job: Job): Promise<Measured> {
  const driver = await (job.service.kind === 'nats' ? natsDriver(job.service) : kubernetesDriver(job.service));
  const from = performance.now() + (job.warmUpSeconds ?? 0) * 1000;
  const until = from + job.seconds * 1000;
  const held = new Set<string>();
  const times: number[] = [];
  let begun = 0;
  async function call(caller: number): Promise<void> {
    while (performance.now() < until && begun++ < (job.count ?? Infinity)) {
      const took = await (job.work === 'register'
        ? register(driver, caller)
        : claimAndRelease(driver, job, caller, held));
      const now = performance.now();
      if (now >= from && now <= until) times.push(took);
    }
  }
  await Promise.all(Array.from({ length: job.callers }, (_, caller) => call(caller)));
  const seconds = (Math.min(until, performance.now()) - from) / 1000;
  await driver.close();
  if (times.length === 0) throw new Error('nothing was done in the time given');
  return {
    perSecond: times.length / seconds,
    medianMs: quantile(times, 0.5),
    p99Ms: quantile(times, 0.99),
    done: times.length,
  };
}

process.on('message', (job: Job) => void run(job).then((measured) => process.send!(measured)));
process.on('disconnect', () => process.exit());
