import type { Committed } from '#ledger';

/** Published after each commit of any replica, to wake watches and count batches. No decision may depend on it. */
export class LedgerCommitted {
  constructor(readonly committed: Committed) {}
}
