import type { Report } from '#contracts';
import type { Entries } from '../kube/metadata-patch.js';
import type { Answers, Planner, Request, Step } from '../runtime/plan.js';

export interface Trace<Result> {
  /** One line for each step and request, in their order. A request starts with `ask`. */
  lines: string[];
  steps: Step[];
  requests: Request[];
  result?: Result;
}

const withoutPrefix = (text: string): string => text.slice(text.lastIndexOf('/') + 1);

const describeEntries = (entries: Entries = {}): string[] =>
  Object.entries(entries).map(([key, value]) =>
    value === undefined ? `-${withoutPrefix(key)}` : `${withoutPrefix(key)}=${withoutPrefix(value)}`,
  );

function describeReport(report: Report): string {
  const flags = Object.values(report).filter((value) => typeof value === 'boolean');
  return ['report', report.kind, ...flags].join(' ');
}

/** A patch shows its annotations and the finalizer. A test that is about labels reads them from `steps`. */
export function describeStep(step: Step): string {
  switch (step.do) {
    case 'patchMetadata': {
      const { annotations, finalizer } = step.patch;
      const change = finalizer === undefined ? [] : [finalizer ? '+finalizer' : '-finalizer'];
      return ['patch', step.on, ...new Set(describeEntries(annotations)), ...change].join(' ');
    }
    case 'replaceSpec':
    case 'delete':
    case 'requeue':
      return `${step.do} ${step.on}`;
    case 'replaceStatus': {
      const accepted = step.status.conditions.find(({ type }) => type === 'Accepted');
      return `replaceStatus ${step.on} ${accepted?.reason}`;
    }
    case 'emitEvent':
      return `emitEvent ${step.condition.reason}`;
    case 'writeSecret':
      return `${step.exists ? 'replace' : 'create'} secret ${step.address.name}`;
    case 'report':
      return describeReport(step.report);
    default:
      return step.do;
  }
}

/** Runs a planner with no server. It is given each of the `prepared` answers only once it has asked for that one. */
export function trace<Desired, Observed, Result>(
  planner: Planner<Desired, Observed, Result>,
  desired: Desired,
  observed: Observed,
  prepared: Answers = {},
): Trace<Result> {
  const seen: Trace<Result> = { lines: [], steps: [], requests: [] };
  for (let answers: Answers = {}; ;) {
    const plan = planner(desired, observed, answers);
    seen.steps.push(...plan.steps);
    seen.lines.push(...plan.steps.map(describeStep));
    if ('result' in plan) return { ...seen, result: plan.result };
    if ('conflict' in plan) return { ...seen, lines: [...seen.lines, 'retry later'] };
    const { request } = plan;
    if (request.ask in answers) throw new Error(`${planner.name} asks for ${request.ask} twice`);
    if (!prepared[request.ask]) throw new Error(`${planner.name} asks for ${request.ask}, which has no answer`);
    seen.requests.push(request);
    seen.lines.push(`ask ${request.ask === 'report' ? describeReport(request.report) : request.ask}`);
    answers = { ...answers, [request.ask]: prepared[request.ask] };
  }
}
