import { createPrivateKey, sign } from 'node:crypto';
import type { Authenticator } from 'nats';
import { invalid } from '#contracts/light';

const CREDENTIALS = /BEGIN NATS USER JWT-+\s+(\S+)\s[^]*?BEGIN USER NKEY SEED-+\s+(SU[A-Z2-7]{56})\s/;
const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';
/** What PKCS #8 puts before the 32 bytes of an Ed25519 key (RFC 8410). */
const PKCS8_PREFIX = '302e020100300506032b657004220420';

/** A seed is base32 of two bytes of type, the key, and two of checksum. */
function keyOf(seed: string): string {
  const bits = [...seed].reduce((number, digit) => (number << 5n) | BigInt(BASE32.indexOf(digit)), 0n);
  return (bits >> 2n).toString(16).slice(4, 68);
}

/** The library's own authenticator signs in JavaScript, which takes as long as all the rest of a short command. */
export function authenticatorOf(creds: string | undefined): Authenticator {
  const [, jwt, seed] = CREDENTIALS.exec(creds ?? '') ?? [];
  if (!jwt || !seed) throw invalid('natsCreds', 'must be the text of a NATS credentials file');
  const key = createPrivateKey({ key: Buffer.from(PKCS8_PREFIX + keyOf(seed), 'hex'), format: 'der', type: 'pkcs8' });
  return (nonce = '') => ({ jwt, sig: sign(null, Buffer.from(nonce), key).toString('base64url') });
}
