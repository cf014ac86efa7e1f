import { createPublicKey, type KeyObject } from 'node:crypto';
import { Checkpoint } from '#contracts';
import { parseCheckpoints, publicKeyOf } from '#ledger';
import { readText } from '../input/files.js';

const isKeyText = (text: string): boolean => Checkpoint.shape.publicKey.safeParse(text).success;

/** A PEM file such as checkpoint.pub, or the key as checkpoints show it, given as it is or in a file. */
export function readPublicKey(given: string): KeyObject {
  const text = isKeyText(given) ? given : readText(given, 'the public key').trim();
  try {
    const key = isKeyText(text) ? publicKeyOf(text) : createPublicKey(text);
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // The parser's own message says nothing that helps.
  }
  throw new Error(`${given} is not an Ed25519 public key; checkpoint.pub, among the broker's keys, is one`);
}

export const readCheckpoints = (path: string): Checkpoint[] =>
  parseCheckpoints(readText(path, 'the checkpoints'), path);
