import { at, givenMirrored, hosts, pass, run, tenant } from './steps.js';
import { surveyOf } from './surveys.js';
import type { Step } from './world.js';

/** Two worlds that share the steps of the backup. Only `lost` has the later ones, and `world` is on hold. */
export function restored(backup: Step[], later: Step[], clusters = ['east']) {
  const lost = givenMirrored(...backup, ...later);
  const world = givenMirrored(...backup, pass('1m'), run('ledger.hold', { reason: 'restored' }));
  let ids = 0;
  world.newId = () => `ffffffff-0000-4000-8000-${String(++ids).padStart(12, '0')}`;
  const surveys = clusters.map((name) => surveyOf(lost, name));
  const recover = (more = {}) => world.run('ledger.recover', { surveys, reason: 'restored', ...more });
  return { lost, world, surveys, recover };
}

export const only = (...hostNames) => ({ hostNames });
export const handOff = tenant('a', { namespaces: [{ ...at('east'), handOff: true }] });
export const drivable = hosts(3, (n) => ({ bmc: { address: `ipmi://192.0.2.${n}`, credentialsName: `n${n}` } }));
