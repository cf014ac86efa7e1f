import { conflict } from '#contracts';
import type { Context } from './context.js';
import type { Answers, Planner } from './plan.js';
import { send } from './requests.js';
import { runSteps, type Written } from './steps.js';

/** Carries out a plan's steps, and plans again after each request until there is a result. */
export async function runPlan<Desired, Observed, Result>(
  context: Context,
  planner: Planner<Desired, Observed, Result>,
  desired: Desired,
  observed: Observed,
): Promise<Result> {
  const written: Written = new Map();
  for (let answers: Answers = {}; ;) {
    const plan = planner(desired, observed, answers);
    await runSteps(context, plan.steps, written);
    if ('result' in plan) return plan.result;
    if ('conflict' in plan) throw conflict(plan.conflict);
    if (plan.request.ask in answers) throw new Error(`${planner.name} asks for ${plan.request.ask} twice`);
    answers = { ...answers, ...(await send(context, plan.request)) };
  }
}
