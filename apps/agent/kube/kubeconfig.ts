import { KubeConfig } from '@kubernetes/client-node';

/** The file, set to `context` or else to its current one. */
export function readKubeconfig(file: string, context?: string): KubeConfig {
  const config = new KubeConfig();
  try {
    config.loadFromFile(file);
  } catch (error) {
    // The parser's own message could quote a token.
    throw new Error(error instanceof Error && 'code' in error ? error.message : `${file} is not a kubeconfig`);
  }
  if (context !== undefined) config.setCurrentContext(context);
  if (!config.getCurrentCluster()?.server.startsWith('https://')) {
    throw new Error(`${file} has no ${context ?? 'current'} context with an https server`);
  }
  return config;
}

/** The service account of the pod that this process runs in. */
export function podKubeconfig(): KubeConfig {
  const config = new KubeConfig();
  config.loadFromCluster();
  return config;
}
