// Written from docs/events.md, with nothing but Node's own library.
import { createHash, createPublicKey, verify } from 'node:crypto';

export function canonicalForm(value): string {
  if (Array.isArray(value)) return `[${value.map(canonicalForm).join(',')}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const members = keys.sort().map((key) => `${JSON.stringify(key)}:${canonicalForm(value[key])}`);
  return `{${members.join(',')}}`;
}

export const nextHash = (previous: string, { hash: _, ...rest }): string =>
  createHash('sha256')
    .update(Buffer.concat([Buffer.from(previous, 'hex'), Buffer.from(canonicalForm(rest), 'utf8')]))
    .digest('hex');

/** The first bad position of an export, or nothing if it is whole. */
export function firstBadPosition(jsonLines: string, checkpoints = [], publicKeyPem = ''): number | undefined {
  const hashes = ['0'.repeat(64)];
  for (const line of jsonLines.split('\n').filter(Boolean)) {
    const event = JSON.parse(line);
    if (event.position !== hashes.length || event.hash !== nextHash(hashes.at(-1), event)) return hashes.length;
    hashes.push(event.hash);
  }
  for (const { position, hash, time, signature } of checkpoints.toSorted((a, b) => a.position - b.position)) {
    const signed = Buffer.from(`hostledger checkpoint v1\n${position}\n${hash}\n${time}\n`);
    if (!verify(null, signed, createPublicKey(publicKeyPem), Buffer.from(signature, 'base64'))) return position;
    if (hashes[position] !== hash) return Math.min(position, hashes.length);
  }
  return undefined;
}
