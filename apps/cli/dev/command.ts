import type { Command } from 'commander';
import { withExamples } from '../command/define.js';
import { stopSignal } from '../command/signals.js';
import { DEFAULT_DATA_DIR } from '../config/dev-data-dir.js';
import { between } from '../input/values.js';

export interface DevFlags {
  dataDir: string;
  sample: boolean;
  kubernetes: boolean;
  clusters: number;
}

export function define(command: Command): void {
  withExamples(command, ['hostledger dev', 'hostledger dev --data-dir /tmp/trial --no-sample --clusters 2'])
    .option('--data-dir <dir>', 'Where everything is kept; remove it to start afresh', DEFAULT_DATA_DIR)
    .option('--no-sample', 'Load no sample fleet')
    .option('--no-kubernetes', 'Run no Kubernetes and no agent')
    .option('--clusters <n>', 'How many Kubernetes clusters: dev, dev-2, ...', between(1, 8), 1)
    .action(async (flags: DevFlags) => {
      const stop = stopSignal();
      const { runDev } = await import('./dev.js');
      await runDev(flags, stop);
    });
}
