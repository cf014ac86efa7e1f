import { dump } from 'js-yaml';
import type { Login } from './findings.js';

const base64 = (text = ''): string => Buffer.from(text).toString('base64');

/** BMC logins as the Kubernetes Secrets that Metal3 reads, for any namespace. */
export const secretsManifest = (logins: Iterable<[name: string, login: Login]>): string =>
  Array.from(logins, ([name, { username, password }]) => {
    const data = { username: base64(username), password: base64(password) };
    return `---\n${dump({ apiVersion: 'v1', kind: 'Secret', metadata: { name }, type: 'Opaque', data }, { lineWidth: -1 })}`;
  }).join('');
