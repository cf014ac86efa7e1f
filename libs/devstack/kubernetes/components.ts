import { generateKeyPairSync, X509Certificate } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { LOOPBACK } from '../processes/ports.js';
import type { ProcessOptions } from '../processes/process.js';
import { ensureSecret } from '../processes/secret.js';
import { withoutVariables } from '../processes/server.js';
import type { ClusterAccess } from './kubeconfig.js';

// Unix sockets in etcd's private folder keep other users out without certificates. The addresses are relative to the
// working directory, so its path may be of any length; etcd insists that they look like host and port.
const ETCD_CLIENT_URL = 'unix://localhost:1';
const ETCD_PEER_URL = 'unix://localhost:2';

const CONTROLLERS = ['garbagecollector', 'namespace', 'serviceaccount', 'clusterrole-aggregation'];
const RENEW_CERTIFICATE_MS = 30 * 24 * 3_600_000;

function component(dir: string, name: string, command: string, flags: Record<string, unknown>): ProcessOptions {
  return {
    name,
    command,
    args: Object.entries(flags).map(([flag, value]) => `--${flag}=${String(value)}`),
    // Fewer garbage collections shorten the start. The memory limit keeps a busy server from growing in proportion.
    env: { ...withoutVariables(/^(ETCD_|KUBE|https?_proxy$)/i), GOGC: '300', GOMEMLIMIT: '4GiB' },
    cwd: join(dir, 'etcd'),
    logFile: join(dir, `${name}.log`),
  };
}

export function etcd(dir: string, command: string, durable: boolean): ProcessOptions {
  return {
    ...component(dir, 'etcd', command, {
      'data-dir': 'data',
      'listen-client-urls': ETCD_CLIENT_URL,
      'advertise-client-urls': ETCD_CLIENT_URL,
      'listen-peer-urls': ETCD_PEER_URL,
      'initial-advertise-peer-urls': ETCD_PEER_URL,
      'initial-cluster': `default=${ETCD_PEER_URL}`,
      'enable-grpc-gateway': false,
      // Even a single member waits for one election timeout when it restarts.
      'election-timeout': 500,
      logger: 'zap',
      ...(!durable && { 'unsafe-no-fsync': true }),
    }),
    ready: /serving client traffic/,
  };
}

/** The API server makes this itself, with an authority of its own, when it finds none. */
export function certificateFile(dir: string): string {
  return join(dir, 'apiserver', 'certificates', 'apiserver.crt');
}

export function dropUnusableCertificate(dir: string): void {
  let remainingMs = 0;
  try {
    remainingMs = Date.parse(new X509Certificate(readFileSync(certificateFile(dir))).validTo) - Date.now();
  } catch {
    // It is absent, or was cut short by a crash.
  }
  if (remainingMs < RENEW_CERTIFICATE_MS) rmSync(join(certificateFile(dir), '..'), { recursive: true, force: true });
}

export function apiServer(dir: string, command: string, port: number, admin: ClusterAccess): ProcessOptions {
  const tokenFile = join(dir, 'apiserver', 'tokens.csv');
  writeFileSync(tokenFile, `${admin.token},admin,admin,system:masters\n`, { mode: 0o600 });
  const keyFile = join(dir, 'apiserver', 'service-account.key');
  ensureSecret(keyFile, () =>
    generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'sec1', format: 'pem' }).toString(),
  );
  return {
    ...component(dir, 'kube-apiserver', command, {
      'etcd-servers': ETCD_CLIENT_URL,
      'bind-address': LOOPBACK,
      'advertise-address': LOOPBACK,
      'secure-port': port,
      'cert-dir': join(certificateFile(dir), '..'),
      'endpoint-reconciler-type': 'none',
      'service-cluster-ip-range': '10.96.0.0/16',
      'token-auth-file': tokenFile,
      'authorization-mode': 'RBAC',
      'service-account-issuer': 'https://kubernetes.default.svc',
      'service-account-key-file': keyFile,
      'service-account-signing-key-file': keyFile,
      profiling: false,
    }),
    // It holds no state, and on SIGTERM waits up to a minute for open watches.
    stopSignal: 'SIGKILL',
    ready: async () => (await answers(admin, '/readyz')) && answers(admin, '/api/v1/namespaces/default'),
  };
}

export function controllerManager(dir: string, command: string, kubeconfig: string): ProcessOptions {
  return {
    ...component(dir, 'kube-controller-manager', command, {
      kubeconfig,
      controllers: CONTROLLERS.join(','),
      'leader-elect': false,
      'secure-port': 0,
      'kube-api-qps': 500,
      'kube-api-burst': 1000,
    }),
    stopSignal: 'SIGKILL',
    ready: /Starting controller.*garbage|Starting garbage collector/i,
  };
}

export function answers({ url, ca, token }: ClusterAccess, path: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const options = { ca, agent: false, headers: { authorization: `Bearer ${token}` } };
    get(`${url}${path}`, { ...options, signal: AbortSignal.timeout(10_000) }, (response) => {
      response.on('error', reject).resume();
      resolve(response.statusCode === 200);
    }).on('error', reject);
  });
}
