import { LedgerStatus } from '../resources/agent.js';
import { Reason } from '../values.js';
import { command, query } from './operation.js';

export const ledgerOperations = {
  'ledger.status': query({
    summary: "Show the ledger's last position and hash, and whether it is on hold",
    route: 'GET /v1/ledger',
    roles: ['operator', 'auditor'],
    input: {},
    output: LedgerStatus,
  }),
  'ledger.hold': command({
    summary: 'Stop binding, wiping and changes to clusters, as after a restore that brokers cannot notice',
    route: 'POST /v1/ledger/hold',
    roles: [],
    input: { reason: Reason },
    output: LedgerStatus,
  }),
  'ledger.resume': command({
    summary: 'Lift the hold or confirm the head, on your word that the ledger has lost nothing',
    route: 'POST /v1/ledger/resume',
    roles: [],
    input: { reason: Reason },
    output: LedgerStatus,
  }),
  'ledger.acceptClock': command({
    summary: "Go on at the database's time, on your word that the step of its clock is real",
    route: 'POST /v1/ledger/accept-clock',
    roles: [],
    input: { reason: Reason },
    output: LedgerStatus,
  }),
};
