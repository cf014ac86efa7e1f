export { type ClusterSurvey, surveyCluster } from './recovery/survey.js';
export { crds } from './resources/crds.js';
export { readSettings, type Settings } from './settings.js';
export { type AgentOptions, type RunningAgent, startAgent } from './start.js';
