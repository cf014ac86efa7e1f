import { closeSync, constants, openSync, writeFileSync } from 'node:fs';
import type { Head } from '#contracts';
import { textOf } from './head-text.js';

/** Each head overwrites the last in place, so all have one length, and the file is never empty in between. */
const LENGTH = 96;
/** A file that was opened earlier than this is opened again. */
const FRESH_MS = 20;

/** One broker's file. It is opened by its name for each head, since a broker that starts in the same folder removes it. */
export class HeadFile {
  #opened: { descriptor: number; at: number } | undefined;
  #last: Head | undefined;

  constructor(readonly path: string) {}

  /** Opens it for the next head, if it is there. */
  openAhead(): void {
    try {
      this.#open(constants.O_WRONLY);
    } catch {
      // `write` makes it, or throws why it cannot.
    }
  }

  write(head: Head): void {
    const { descriptor } =
      this.#opened && performance.now() - this.#opened.at < FRESH_MS
        ? this.#opened
        : this.#open(constants.O_WRONLY | constants.O_CREAT);
    this.#last = head;
    try {
      writeFileSync(descriptor, `${textOf(head).padEnd(LENGTH)}\n`);
    } finally {
      this.close();
    }
  }

  rewrite(): void {
    this.close();
    if (this.#last) this.write(this.#last);
  }

  close(): void {
    const opened = this.#opened;
    this.#opened = undefined;
    if (opened) closeSync(opened.descriptor);
  }

  #open(flags: number): { descriptor: number; at: number } {
    this.close();
    const descriptor = openSync(this.path, flags);
    return (this.#opened = { descriptor, at: performance.now() });
  }
}
