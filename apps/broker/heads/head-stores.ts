import type { HeadStore, Log } from '#ledger';
import type { Settings } from '../settings/settings.js';
import { HeadFiles } from './head-files.js';

export async function headStoresOf({ stateDir, headConfigMap, kubeconfig }: Settings, log: Log): Promise<HeadStore[]> {
  const stores: HeadStore[] = stateDir === undefined ? [] : [new HeadFiles(stateDir, log)];
  if (!headConfigMap) return stores;
  // The Kubernetes client takes a second to load, which other brokers are spared.
  const { HeadConfigMap } = await import('./head-config-map.js');
  return [...stores, new HeadConfigMap(headConfigMap, kubeconfig, log)];
}
