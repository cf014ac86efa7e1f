import type { Scenario } from './scenario.js';
import { badParameters, classEdits, largeGroups, ownSelectors, seededMix } from './scheduling.js';

export const scenarios: Scenario[] = [largeGroups, ownSelectors, classEdits, badParameters, seededMix];
