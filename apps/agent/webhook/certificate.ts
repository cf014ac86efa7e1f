import { createPrivateKey, KeyObject, webcrypto, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import * as x509 from '@peculiar/x509';

const DAY_MS = 86_400_000;
const LIFE_MS = 365 * DAY_MS;
const RENEW_BEFORE_MS = 120 * DAY_MS;
const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

/** Both as PEM. */
export interface KeyPair {
  cert: string;
  key: string;
}

/** Self-signed, and no authority: the API server is told to trust this very certificate. */
export async function makeCertificate(hostname: string, now: number): Promise<KeyPair> {
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    // Each has a subject of its own, since a verifier looks for the one to trust by that.
    name: `CN=hostledger-agent-${webcrypto.randomUUID()}`,
    notBefore: new Date(now - DAY_MS),
    notAfter: new Date(now + LIFE_MS),
    signingAlgorithm: ALGORITHM,
    keys,
    extensions: [
      new x509.SubjectAlternativeNameExtension([{ type: isIP(hostname) ? 'ip' : 'dns', value: hostname }]),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
    ],
  });
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString();
  return { cert: `${certificate.toString('pem')}\n`, key };
}

/** For how long the pair can still serve this name. 0 if it is for another name, or cannot be read. */
export function remainingMs({ cert, key }: KeyPair, hostname: string, now: number): number {
  try {
    const certificate = new X509Certificate(cert);
    const named = isIP(hostname) ? certificate.checkIP(hostname) : certificate.checkHost(hostname);
    if (!named || !certificate.checkPrivateKey(createPrivateKey(key))) return 0;
    return Math.max(0, Date.parse(certificate.validTo) - now);
  } catch {
    return 0;
  }
}

export const isDue = (pair: KeyPair, hostname: string, now: number): boolean =>
  remainingMs(pair, hostname, now) < RENEW_BEFORE_MS;
