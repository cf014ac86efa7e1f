import type { RuleFor } from '../model/rule.js';
import { showLedger } from './hold.js';

/** Each replica believes the new time when it next reads the clock, so this event still has the old one. */
const acceptClock: RuleFor<'ledger.acceptClock'> = {
  about: 'status',
  runsDuringClockFault: true,
  *decide(state, { reason }, { clockFault }) {
    if (clockFault) {
      const { databaseTime, skewMs } = clockFault;
      yield { type: 'ClockAccepted', data: { reason, databaseTime, skewMs } };
    }
    return state.status.id;
  },
  show: (state, _id, _input, context) => showLedger(state, { ...context, clockFault: undefined }),
};

export const clockRules = { 'ledger.acceptClock': acceptClock };
