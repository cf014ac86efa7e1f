import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import type { KubeConfig } from '@kubernetes/client-node';
import { z } from 'zod';
import { ClientConfig, DnsLabel, Duration, durationMs, inPlainWords, messageOf, WorkloadConfig } from '#contracts';
import { decodeText, JSON_COMMENT, lineOfJsonComment } from '#text';
import { podKubeconfig, readKubeconfig } from './kube/kubeconfig.js';
import type { Settings } from './runtime/dependencies.js';

const whole = (min: number, max: number): z.ZodType<number, string> =>
  z
    .string()
    .refine(
      (text) => /^\d+$/.test(text) && +text >= min && +text <= max,
      `must be a whole number from ${min} to ${max}`,
    )
    .transform(Number);

const period = Duration.transform(durationMs).refine((ms) => ms >= 1000 && ms <= 86_400_000, 'must be from 1s to 24h');

/** No message repeats the file's text, which is secret. */
const clientConfigFile = z.string("is required: the file with an agent's client config").transform((file, context) => {
  let message = `${file} is not a client config; make one with: hostledger principal create NAME --role agent --cluster CLUSTER --save FILE, or give httpUrl and identityToken`;
  try {
    const text = decodeText(readFileSync(file));
    const line = lineOfJsonComment(text);
    if (line) message = `${file}: line ${line} has ${JSON_COMMENT}`;
    const config = z.union([WorkloadConfig, ClientConfig]).safeParse(JSON.parse(text)).data;
    if (config?.natsUrl ?? config?.httpUrl) return config;
  } catch (error) {
    if (error instanceof Error && 'code' in error) message = error.message;
  }
  context.addIssue(message);
  return z.NEVER;
});

const webhookAt = z.string().transform((text, context) => {
  if (text === 'off') return undefined;
  if (text === 'service') return text;
  const url = URL.parse(text);
  if (url?.protocol === 'https:' && url.href === `${url.origin}/`) return url;
  context.addIssue('must be off, service, or an https URL with no path, at which the API server reaches this agent');
  return z.NEVER;
});

const Variables = z.object({
  HOSTLEDGER_CONFIG: clientConfigFile,
  HOSTLEDGER_AGENT_NAMESPACE: DnsLabel.default('hostledger-system'),
  HOSTLEDGER_AGENT_ID: z.string().max(253).optional(),
  HOSTLEDGER_AGENT_HAND_OFF: z.enum(['true', 'false'], 'must be true or false').default('false'),
  HOSTLEDGER_AGENT_HOST: z.string().default('127.0.0.1'),
  HOSTLEDGER_AGENT_PORT: whole(0, 65_535).default(8081),
  HOSTLEDGER_AGENT_WEBHOOK: webhookAt.optional(),
  HOSTLEDGER_AGENT_WEBHOOK_PORT: whole(0, 65_535).default(9443),
  HOSTLEDGER_AGENT_CONCURRENCY: whole(1, 1024).default(32),
  HOSTLEDGER_AGENT_LEASE_DURATION: period.default(15_000),
  HOSTLEDGER_AGENT_WATCH_TIMEOUT: period.default(30_000),
  HOSTLEDGER_AGENT_RELIST_EVERY: period.default(600_000),
  HOSTLEDGER_SHUTDOWN_GRACE: period.default(20_000),
  HOSTLEDGER_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be one of debug, info, warn, error, silent')
    .default('info'),
});

type Environment = Record<string, string | undefined>;

/** Never falls back to `~/.kube/config`: whichever cluster is current there would be pinned. */
function kubeconfigOf(env: Environment, mistakes: string[]): KubeConfig | undefined {
  try {
    if (env.HOSTLEDGER_KUBECONFIG) return readKubeconfig(env.HOSTLEDGER_KUBECONFIG, env.HOSTLEDGER_KUBE_CONTEXT);
    if (env.KUBERNETES_SERVICE_HOST) return podKubeconfig();
    mistakes.push('HOSTLEDGER_KUBECONFIG: is required outside a pod');
  } catch (error) {
    mistakes.push(`HOSTLEDGER_KUBECONFIG: ${messageOf(error)}`);
  }
  return undefined;
}

/** Reads the `HOSTLEDGER_*` variables and the files they name, or throws one error that names every mistake. */
export function readSettings(given: Environment): Settings {
  const env = Object.fromEntries(Object.entries(given).map(([name, text]) => [name, text?.trim() || undefined]));
  const { data, error } = Variables.safeParse(env, inPlainWords);
  const mistakes = error?.issues.map(({ path, message }) => `${String(path[0])}: ${message}`) ?? [];
  const kubeconfig = kubeconfigOf(env, mistakes);
  if (!data || !kubeconfig) {
    throw new Error(`the agent's settings have mistakes:\n${mistakes.map((mistake) => `  ${mistake}`).join('\n')}`);
  }
  const at = data.HOSTLEDGER_AGENT_WEBHOOK;
  return {
    client: data.HOSTLEDGER_CONFIG,
    kubeconfig,
    namespace: data.HOSTLEDGER_AGENT_NAMESPACE,
    id: data.HOSTLEDGER_AGENT_ID ?? `${hostname()}_${crypto.randomUUID()}`,
    handOff: data.HOSTLEDGER_AGENT_HAND_OFF === 'true',
    host: data.HOSTLEDGER_AGENT_HOST,
    port: data.HOSTLEDGER_AGENT_PORT,
    webhook: at && { at, port: data.HOSTLEDGER_AGENT_WEBHOOK_PORT },
    concurrency: data.HOSTLEDGER_AGENT_CONCURRENCY,
    leaseMs: data.HOSTLEDGER_AGENT_LEASE_DURATION,
    watchMs: data.HOSTLEDGER_AGENT_WATCH_TIMEOUT,
    relistMs: data.HOSTLEDGER_AGENT_RELIST_EVERY,
    shutdownGraceMs: data.HOSTLEDGER_SHUTDOWN_GRACE,
    logLevel: data.HOSTLEDGER_LOG_LEVEL,
  };
}
