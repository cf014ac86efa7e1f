import { type KeyObject, sign, verify } from 'node:crypto';
import type { Head, SignedHead } from '#contracts';

/** The first line differs from a checkpoint's, so that neither signature can pass for the other. */
const signedBytes = ({ position, hash }: Head): Buffer => Buffer.from(`hostledger head v1\n${position}\n${hash}\n`);

/** Signs the heads that agents are given, with the Ed25519 key of checkpoints. */
export class HeadSigner {
  #last: SignedHead | undefined;

  constructor(private readonly key: KeyObject) {}

  /** Every agent asks for the same head until the next commit, so the last signature is kept. */
  readonly sign = ({ position, hash }: Head): SignedHead => {
    if (this.#last?.position !== position || this.#last.hash !== hash) {
      const signature = sign(null, signedBytes({ position, hash }), this.key).toString('base64');
      this.#last = { position, hash, signature };
    }
    return this.#last;
  };

  hasSigned(head: SignedHead): boolean {
    if (head.signature === undefined) return false;
    return verify(null, signedBytes(head), this.key, Buffer.from(head.signature, 'base64'));
  }
}
