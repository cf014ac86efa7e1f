import { agentFlood, fastEdits, largeClaim, madeUpHeads } from './agents.js';
import { fullCalendar } from './bookings.js';
import { noToken } from './http.js';
import type { Scenario } from './scenario.js';
import { badParameters, classEdits, largeGroups, ownSelectors, seededMix } from './scheduling.js';
import { endedThings, fullBudget } from './storage.js';

export const scenarios: Scenario[] = [
  largeGroups,
  ownSelectors,
  classEdits,
  badParameters,
  seededMix,
  fullCalendar,
  fullBudget,
  endedThings,
  largeClaim,
  fastEdits,
  madeUpHeads,
  agentFlood,
  noToken,
];
