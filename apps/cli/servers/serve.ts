import { homedir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { withExamples } from '../command/define.js';
import { stopSignal, whenAborted } from '../command/signals.js';

const defaultStateDir = (): string =>
  join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'hostledger');

export function define(command: Command): void {
  withExamples(command, [
    'export HOSTLEDGER_DATABASE_URL=postgres://broker@db.example.com/hostledger',
    'export HOSTLEDGER_NATS_URL=tls://nats.example.com:4222 HOSTLEDGER_KEYS_DIR=/etc/hostledger/keys',
    'hostledger serve',
  ])
    .addHelpText('after', '\nEvery setting is a variable; docs/settings.md lists them. SIGTERM drains it.')
    .action(async () => {
      const { readSettings, startBroker } = await import('#broker');
      const settings = readSettings(process.env);
      const stop = stopSignal();
      const broker = await startBroker({ ...settings, stateDir: settings.stateDir ?? defaultStateDir() });
      // A reply waits for its commit, so V8 would take it for long-lived, and free it only in full collections.
      setFlagsFromString('--no-allocation-site-pretenuring');
      await whenAborted(stop);
      await broker.close();
      // A drain that ran out of time leaves connections open.
      process.exit();
    });
}
