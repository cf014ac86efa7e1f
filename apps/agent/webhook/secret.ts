import { hasStatus, type KubeApi } from '../kube/api.js';
import { kinds } from '../kube/kinds.js';
import { WEBHOOK } from '../kube/names.js';
import type { SecretObject } from '../kube/schemas.js';
import { isDue, type KeyPair, makeCertificate, remainingMs } from './certificate.js';

const toBase64 = (text: string): string => Buffer.from(text).toString('base64');
const fromBase64 = (text = ''): string => Buffer.from(text, 'base64').toString();

const pairOf = ({ data }: SecretObject, name: string): KeyPair => ({
  cert: fromBase64(data?.[`${name}.crt`]),
  key: fromBase64(data?.[`${name}.key`]),
});

const entriesOf = (name: string, { cert, key }: KeyPair): Record<string, string> => ({
  [`${name}.crt`]: toBase64(cert),
  [`${name}.key`]: toBase64(key),
});

/** The newest first. The one before it is kept, for the replicas that still serve it. */
export type KeyPairs = [KeyPair, ...KeyPair[]];

/** Reads the replicas' Secret, and renews it when that is due. Of several that do so at once, one succeeds for all. */
export async function sharedKeyPairs(
  api: KubeApi,
  namespace: string,
  hostname: string,
  signal: AbortSignal,
): Promise<KeyPairs> {
  const address = { kind: kinds.secret, namespace, name: WEBHOOK, signal };
  const now = Date.now();
  let secret = await api.send<SecretObject>(address);
  if (isDue(pairOf(secret, 'tls'), hostname, now)) {
    const data = {
      ...entriesOf('tls', await makeCertificate(hostname, now)),
      ...entriesOf('previous', pairOf(secret, 'tls')),
    };
    secret = await api
      .send<SecretObject>({ ...address, method: 'PUT', body: { ...secret, data } })
      .catch((error: unknown) => {
        if (!hasStatus(error, 409)) throw error;
        return api.send<SecretObject>(address);
      });
  }
  const [newest, ...older] = ['tls', 'previous']
    .map((name) => pairOf(secret, name))
    .filter((pair) => remainingMs(pair, hostname, now) > 0);
  if (!newest) throw new Error(`another writer keeps the Secret from having a certificate for ${hostname}`);
  return [newest, ...older];
}

export const bundleOf = (pairs: KeyPairs): string => toBase64(pairs.map(({ cert }) => cert).join(''));

/** A new certificate is served only once the API server has been told to trust it. */
export const pairToServe = (pairs: KeyPairs, caBundle: string | undefined): KeyPair =>
  pairs.find(({ cert }) => fromBase64(caBundle).includes(cert)) ?? pairs[0];
