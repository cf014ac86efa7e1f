import type { Command } from 'commander';
import { sharedFlags, withExamples } from '../command/define.js';
import { stopSignal, whenAborted } from '../command/signals.js';

export function define(command: Command): void {
  withExamples(command, ['hostledger agent --config prod-agent.json --kubeconfig ~/.kube/config --context prod'])
    .option('--config <file>', "The client config of the cluster's agent principal (default: $HOSTLEDGER_CONFIG)")
    .option('--kubeconfig <file>', 'How to reach the cluster (default: $HOSTLEDGER_KUBECONFIG, else from inside it)')
    .option('--context <name>', "The kubeconfig's context")
    .addHelpText('after', '\ndocs/kubernetes.md lists the other settings. SIGTERM drains it.')
    .action(async ({ kubeconfig, context }: { kubeconfig?: string; context?: string }) => {
      const { env } = process;
      const { readSettings, startAgent } = await import('#agent');
      const settings = readSettings({
        ...env,
        HOSTLEDGER_CONFIG: sharedFlags(command).config ?? env.HOSTLEDGER_CONFIG,
        HOSTLEDGER_KUBECONFIG: kubeconfig ?? env.HOSTLEDGER_KUBECONFIG,
        HOSTLEDGER_KUBE_CONTEXT: context ?? env.HOSTLEDGER_KUBE_CONTEXT,
      });
      const stop = stopSignal();
      const agent = await startAgent(settings);
      await whenAborted(stop);
      await agent.stop();
      process.exit();
    });
}
