import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import type { Checkpoint } from '#contracts';

type Statement = Pick<Checkpoint, 'position' | 'hash' | 'time'>;

const signedBytes = ({ position, hash, time }: Statement): Buffer =>
  Buffer.from(`hostledger checkpoint v1\n${position}\n${hash}\n${time}\n`);

/** The public half of an Ed25519 key, as checkpoints show it. */
function publicKeyText(privateKey: KeyObject): string {
  const { x = '' } = createPublicKey(privateKey).export({ format: 'jwk' });
  return Buffer.from(x, 'base64url').toString('base64');
}

export function publicKeyOf(text: string): KeyObject {
  const x = Buffer.from(text, 'base64').toString('base64url');
  return createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
}

export function signCheckpoint({ position, hash, time }: Statement, privateKey: KeyObject): Checkpoint {
  const signature = sign(null, signedBytes({ position, hash, time }), privateKey).toString('base64');
  return { position, hash, time, publicKey: publicKeyText(privateKey), signature };
}

export const isSignedBy = (checkpoint: Checkpoint, publicKey: KeyObject): boolean =>
  verify(null, signedBytes(checkpoint), publicKey, Buffer.from(checkpoint.signature, 'base64'));
