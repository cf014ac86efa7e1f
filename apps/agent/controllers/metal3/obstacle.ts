import { finish, type Plan, type Step } from '../../runtime/plan.js';

/** Why one host cannot take its next step. The message follows the host's name, and tenants read it. */
export interface Obstacle {
  reason: string;
  message: string;
}

/** The plan for one host. Its result is what stopped it, if anything did. */
export type HostPlan = Plan<Obstacle | undefined>;

export const blocked = (reason: string, message: string, ...steps: Step[]): HostPlan =>
  finish({ reason, message }, ...steps);

/** The plan needs no further answer, and has met no obstacle. */
export const isClear = (plan: HostPlan): boolean => 'result' in plan && plan.result === undefined;

export const HAND_OFF_DISABLED = "hand-off is off in this cluster's agent";
