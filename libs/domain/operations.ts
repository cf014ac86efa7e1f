import { objectRules } from './agents/objects.js';
import { reportRules } from './agents/reports.js';
import { sessionRules } from './agents/session.js';
import { agentViews } from './agents/views.js';
import { changingRules } from './claims/changing.js';
import { endingRules } from './claims/ending.js';
import { openingRules } from './claims/opening.js';
import { claimViews } from './claims/views.js';
import { classRules } from './classes/rules.js';
import { classViews } from './classes/views.js';
import { clusterRules } from './clusters/rules.js';
import { clusterViews } from './clusters/views.js';
import { describingRules } from './hosts/describing.js';
import { lifecycleRules, returningRules } from './hosts/lifecycle.js';
import { hostViews } from './hosts/listing.js';
import { taskRules, taskViews } from './hosts/tasks.js';
import { importRules } from './imports/rules.js';
import { moveRules } from './moves/rules.js';
import { moveViews } from './moves/views.js';
import { poolRules } from './pools/rules.js';
import { poolViews } from './pools/views.js';
import { principalRules } from './principals/rules.js';
import { principalViews } from './principals/views.js';
import { holdRules, holdViews } from './recovery/hold.js';
import { recoverRules } from './recovery/recover.js';
import type { Input, Output } from '#contracts';
import type { Rule, View } from './rule.js';
import { tenantRules } from './tenants/rules.js';
import { tenantViews } from './tenants/views.js';

/** Rules that take more than their operation's input, or that only the broker calls. */
const brokerRules = {
  ...describingRules,
  ...returningRules,
  ...importRules,
  ...principalRules,
  ...holdRules,
  ...recoverRules,
};

const plainRules = {
  ...poolRules,
  ...clusterRules,
  ...tenantRules,
  ...classRules,
  ...lifecycleRules,
  ...taskRules,
  ...openingRules,
  ...changingRules,
  ...endingRules,
  ...moveRules,
  ...sessionRules,
  ...reportRules,
  ...objectRules,
};

const allViews = {
  ...poolViews,
  ...clusterViews,
  ...tenantViews,
  ...principalViews,
  ...classViews,
  ...hostViews,
  ...taskViews,
  ...claimViews,
  ...moveViews,
  ...agentViews,
  ...holdViews,
};

type Signatures = { [N in keyof typeof plainRules]: { input: Input<N>; output: Output<N> } } & {
  [N in keyof typeof brokerRules]: (typeof brokerRules)[N] extends Rule<infer I, infer O>
    ? { input: I; output: O }
    : never;
};

export type RuleName = keyof Signatures;
export type RuleInput<N extends RuleName> = Signatures[N]['input'];
export type RuleOutput<N extends RuleName> = Signatures[N]['output'];
export type ViewName = keyof typeof allViews;

export const rules: { [N in RuleName]: Rule<RuleInput<N>, RuleOutput<N>> } = { ...plainRules, ...brokerRules };
export const views: { [N in ViewName]: View<Input<N>, Output<N>> } = allViews;

export const isRuleName = (name: string): name is RuleName => Object.hasOwn(rules, name);
export const isViewName = (name: string): name is ViewName => Object.hasOwn(views, name);
