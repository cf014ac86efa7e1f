import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { TlsFiles } from '../index.js';

/** Makes a new authority in `dir`, and a certificate from it for `localhost` and 127.0.0.1. */
export function makeCertificate(dir: string): TlsFiles & { caFile: string } {
  const issue = (name: string, ...extra: string[]): void => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${name}.key`];
    const certificate = ['-x509', '-days', '2', '-subj', `/CN=${name}`, '-out', `${name}.crt`];
    execFileSync('openssl', ['req', ...key, ...certificate, ...extra], { cwd: dir, stdio: 'pipe' });
  };
  issue('authority');
  issue(
    'localhost',
    ...['-CA', 'authority.crt', '-CAkey', 'authority.key'],
    ...['-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1', '-addext', 'basicConstraints=CA:FALSE'],
  );
  return {
    caFile: join(dir, 'authority.crt'),
    certFile: join(dir, 'localhost.crt'),
    keyFile: join(dir, 'localhost.key'),
  };
}
