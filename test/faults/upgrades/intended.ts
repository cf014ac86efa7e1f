import type { Answer } from './brokers.js';

/** Where an answer differs on purpose from a stored one, which is never rewritten. Each gives the result of today. */
const CHANGES: Record<string, Record<string, (result) => unknown>> = {
  '0.1.0-busy': {
    // 0.1.0 suggested a `host cleaned` that is refused while a provisioner has the host.
    'fleet.status': (result) => ({
      ...result,
      attention: result.attention.map((item) =>
        item.kind === 'DirtyHost' && item.name === 'cleaning-taken'
          ? {
              ...item,
              message: 'a provisioner is at work on it, until 2109-02-17T12:20:38.206Z at the latest',
              command: 'hostledger host get cleaning-taken',
            }
          : item,
      ),
    }),
  },
};

export function asIntended(ledger: string, answer: Answer): Answer {
  const change = CHANGES[ledger]?.[answer.operation];
  return change && answer.result ? { ...answer, result: change(answer.result) } : answer;
}

/** What `audit.handovers` says of each ledger, with the fields and the list that 0.1.0 did not have. */
export const HANDOVERS = {
  '0.1.0': { items: [], retired: [] },
  '0.1.0-busy': { items: ['277 expired expired none'], retired: ['130 retired-dirty retired-dirty none'] },
};
