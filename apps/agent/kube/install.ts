import { pause } from '../backoff.js';
import { crds } from './crds.js';
import { MANAGED } from './names.js';
import { hasStatus, type KubeApi } from './api.js';
import { kinds } from './kinds.js';

export async function createNamespace(api: KubeApi, name: string): Promise<void> {
  try {
    await api.send({ kind: kinds.namespace, method: 'POST', body: { metadata: { name, labels: MANAGED } } });
  } catch (error) {
    if (!hasStatus(error, 409)) throw error;
  }
}

/** Resolves once both kinds are served. */
export async function installCrds(api: KubeApi, signal: AbortSignal): Promise<void> {
  for (const body of crds) {
    const apply = { method: 'PATCH', contentType: 'application/apply-patch+yaml', query: { force: 'true' } } as const;
    await api.send({ ...apply, kind: kinds.crd, name: body.metadata.name, body });
  }
  for (const kind of [kinds.claim, kinds.class]) {
    while (!(await api.find(kind, { name: '' }, { query: { limit: '1' }, signal }))) await pause(50, signal);
  }
}
