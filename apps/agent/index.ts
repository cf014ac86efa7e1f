export { type ClusterSurvey, surveyCluster } from './survey.js';
export { crds } from './kube/crds.js';
export type { Settings } from './runtime/dependencies.js';
export { readSettings } from './settings.js';
export { type AgentOptions, type RunningAgent, startAgent } from './start.js';
