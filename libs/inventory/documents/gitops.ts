import type { GitOps } from '#contracts';
import type { Fields } from '../findings.js';
import { fieldsOf } from '../values/fields.js';

/** The tool that applies an object, by the marks that it tracks its objects with. Flux leaves a chart's objects to Helm. */
export function gitOpsOf({ labels, annotations }: Fields): GitOps | undefined {
  const keys = new Set([...Object.keys(fieldsOf(labels)), ...Object.keys(fieldsOf(annotations))]);
  if (keys.has('argocd.argoproj.io/tracking-id') || keys.has('argocd.argoproj.io/instance')) return 'Argo CD';
  if (keys.has('kustomize.toolkit.fluxcd.io/name')) return 'Flux';
  if (keys.has('helm.toolkit.fluxcd.io/name') || keys.has('meta.helm.sh/release-name')) return 'Helm';
  // Argo CD's default before its version 3. Charts set it too, so it comes last.
  return keys.has('app.kubernetes.io/instance') ? 'Argo CD' : undefined;
}
