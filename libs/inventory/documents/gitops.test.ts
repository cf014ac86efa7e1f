import { expect, it } from 'vitest';
import { gitOpsOf } from './gitops.js';

const instance = { 'app.kubernetes.io/instance': 'infra' };

it.for([
  [{ annotations: { 'argocd.argoproj.io/tracking-id': 'x' } }, 'Argo CD'],
  [{ labels: instance }, 'Argo CD'],
  [{ labels: { ...instance, 'kustomize.toolkit.fluxcd.io/name': 'x' } }, 'Flux'],
  [{ labels: { ...instance, 'helm.toolkit.fluxcd.io/name': 'x' } }, 'Helm'],
  [{ labels: { rack: 'r1' }, annotations: null }, undefined],
] as const)('takes %j for the work of %s', ([metadata, tool]) => {
  expect(gitOpsOf(metadata)).toBe(tool);
});
