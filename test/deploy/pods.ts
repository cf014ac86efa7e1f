import { mkdtempSync, writeFileSync } from 'node:fs';
import { get as getPlain } from 'node:http';
import { get as getSecure } from 'node:https';
import { join } from 'node:path';
import type { Shell } from './shell.js';
import { type Container, entryPoint } from './stand-in.js';

/** The pod that a controller would make for a Deployment or a Job. */
export const podOf = ({ metadata: { name, namespace }, spec: { template } }) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { ...template.metadata, name, namespace },
  spec: structuredClone(template.spec),
});

/** Does a kubelet's part: fills in the pod's variables and volumes from the Secrets of its namespace. */
export async function containerOf(shell: Shell, { metadata, spec }): Promise<Container> {
  const { items: secrets } = JSON.parse(await shell.bash(`kubectl get secrets -n ${metadata.namespace} -o json`));
  const secret = ({ name, key }) => {
    const data = secrets.find((one) => one.metadata.name === name)?.data[key];
    if (!data) throw new Error(`there is no Secret ${name} with the key ${key}`);
    return Buffer.from(data, 'base64').toString();
  };
  const valueOf = ({ secretKeyRef, fieldRef }) =>
    secretKeyRef ? secret(secretKeyRef) : metadata[fieldRef.fieldPath.replace('metadata.', '')];

  function fill(volume) {
    const dir = mkdtempSync(join(shell.dir, 'volume-'));
    for (const { secret: source } of volume.projected?.sources ?? [volume]) {
      for (const { key, path } of source?.items ?? []) {
        writeFileSync(join(dir, path), secret({ name: source.name ?? source.secretName, key }));
      }
    }
    return dir;
  }

  const [{ name, command = entryPoint, args, env, volumeMounts = [] }] = spec.containers;
  return {
    name,
    command: [...command, ...args],
    env: Object.fromEntries(env.map((one) => [one.name, one.value ?? valueOf(one.valueFrom)])),
    mounts: Object.fromEntries(
      volumeMounts.map((mount) => [mount.mountPath, fill(spec.volumes.find(({ name }) => name === mount.name))]),
    ),
  };
}

/** The addresses of a pod's startup, liveness and readiness probes. */
export function probesOf({ spec }): string[] {
  const [{ ports, startupProbe, livenessProbe, readinessProbe }] = spec.containers;
  return [startupProbe, livenessProbe, readinessProbe].map(({ httpGet: { scheme = 'http', port, path } }) => {
    const { containerPort } = ports.find(({ name }) => name === port);
    return `${scheme.toLowerCase()}://127.0.0.1:${containerPort}${path}`;
  });
}

export function get(url: string, options = {}): Promise<{ status?: number; text: string }> {
  return new Promise((resolve, reject) => {
    (url.startsWith('https') ? getSecure : getPlain)(url, { ...options, agent: false }, (response) => {
      response.toArray().then((chunks) => resolve({ status: response.statusCode, text: chunks.join('') }), reject);
    }).on('error', reject);
  });
}
