import { createPublicKey, type KeyObject } from 'node:crypto';
import { Checkpoint } from '#contracts';
import { publicKeyOf } from '#ledger';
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

/** Checkpoints have no nested object, so those of a file are found however they were appended, indented or listed. */
const FLAT_OBJECT = /\{[^{}]*\}/g;

export function readCheckpoints(path: string): Checkpoint[] {
  const text = readText(path, 'the checkpoints');
  const found = text.match(FLAT_OBJECT);
  if (!found || /[^\s,[\]]/.test(text.replace(FLAT_OBJECT, ''))) {
    throw new Error(`${path} must hold checkpoints and nothing else, as \`hostledger audit checkpoint\` prints them`);
  }
  return found.map((json, index) => {
    const refuse = (why: string): Error => new Error(`checkpoint ${index + 1} in ${path} is damaged: ${why}`);
    let value: unknown;
    try {
      value = JSON.parse(json);
    } catch {
      throw refuse('it is not JSON');
    }
    const { data, error } = Checkpoint.safeParse(value);
    if (error) throw refuse(`${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`);
    return data;
  });
}
