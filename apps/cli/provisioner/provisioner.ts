import { type Command, Option } from 'commander';
import { leaf } from '../command/define.js';
import { action, type Invocation } from '../command/session.js';
import { stopSignal } from '../command/signals.js';
import { UsageError } from '../errors.js';
import { milliseconds } from '../input/times.js';
import { between } from '../input/values.js';
import { note } from '../output/progress.js';
import { counted } from '../output/text.js';
import { findProgram } from './program.js';

type Flags = { onBind?: string; onRelease?: string; concurrency: number; wipes?: number; timeout: number; once?: true };

/** A wipe can take hours, and a lease runs while its set-up waits. So wipes leave a quarter of the slots to set-ups. */
const wipesOf = ({ onBind, concurrency }: Flags): number =>
  onBind ? Math.max(1, concurrency - Math.ceil(concurrency / 4)) : concurrency;

async function provision({ connect }: Invocation, flags: Flags): Promise<void> {
  const { onBind, onRelease, concurrency, wipes = wipesOf(flags), timeout, once = false } = flags;
  if (!onBind && !onRelease) throw new UsageError('give --on-bind PROGRAM, --on-release PROGRAM or both');
  const programs = { bind: onBind && findProgram(onBind), release: onRelease && findProgram(onRelease) };
  const [client, { Worker }] = await Promise.all([connect(), import('./worker.js')]);
  const { name, pools } = await client.principals.self();
  const worker = new Worker(client, { programs, concurrency, wipes, timeoutMs: timeout, once, stop: stopSignal() });
  note(
    `Provisioning as ${name}, in ${pools ? pools.join(', ') : 'all pools'}, ${counted(concurrency, 'host')} at a time`,
  );
  await worker.run();
  if (once && worker.failures > 0) throw new Error(`${counted(worker.failures, 'run')} failed`);
}

export function define(provisioner: Command): void {
  leaf(provisioner, [
    'hostledger provisioner --on-bind ./install-os --on-release ./wipe-disks',
    'hostledger provisioner --on-release ./wipe-disks --timeout 6h --once',
  ])
    .option('--on-bind <program>', 'Sets up a bound host; what it prints reaches the tenant')
    .option('--on-release <program>', 'Wipes a dirty host; what it prints is kept as evidence')
    .option('--concurrency <n>', 'How many hosts to work on at once', between(1, 256), 4)
    .option(
      '--wipes <n>',
      'How many of them may be wipes (default: three quarters with --on-bind, else all)',
      between(1, 256),
    )
    .addOption(
      new Option('--timeout <duration>', 'How long one run may take').argParser(milliseconds).default(3_600_000, '1h'),
    )
    .option('--once', 'Do what waits now, and exit')
    .addHelpText(
      'after',
      '\nA program gets {action, host, parameters} as JSON on standard input. Any status but 0 quarantines the host.',
    )
    .action(action(provision));
}
