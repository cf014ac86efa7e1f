import { createWriteStream, renameSync, statSync, writeFileSync } from 'node:fs';
import type { Writable } from 'node:stream';

const LONGEST_LOG_BYTES = 16 * 1024 * 1024;

/** Replaces a file atomically. */
export function replaceFile(path: string, text: string, mode = 0o600): void {
  writeFileSync(`${path}.new`, text, { mode, flush: true });
  renameSync(`${path}.new`, path);
}

export function openLog(path: string): Writable {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LONGEST_LOG_BYTES) renameSync(path, `${path}.1`);
  // A log that cannot be written is no reason to stop serving.
  return createWriteStream(path, { flags: 'a', mode: 0o600 }).on('error', () => undefined);
}
