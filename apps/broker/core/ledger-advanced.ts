import type { Committed } from '#ledger';

/** On the event bus after each commit of any replica. It is for wake-ups and metrics: no decision may ride on it. */
export class LedgerAdvanced {
  constructor(readonly committed: Committed) {}
}
