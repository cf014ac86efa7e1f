import { randomUUID } from 'node:crypto';
import { accessSync, constants, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { FILE_BYTES, type InventoryFile, tooLarge } from '#inventory';
import { UsageError } from '../errors.js';
import { cannotRead, causeOf, nameOfFile, readBytes } from '../input/files.js';

/** Reads the files one at a time, so that only one is in memory. */
export async function* readFiles(paths: string[], onFile: (name: string) => void): AsyncGenerator<InventoryFile> {
  for (const path of paths) {
    const name = nameOfFile(path);
    const bytes = await readBytes(path, FILE_BYTES, tooLarge()).catch((error: unknown) => {
      throw cannotRead(path, error);
    });
    onFile(name);
    yield { name, bytes };
  }
}

/** Called before the import, so that hosts are not imported when their passwords cannot be saved. */
export function checkSecretsPath(path: string, inputs: string[]): void {
  if (path === '-') throw new UsageError('--secrets-out needs a file: passwords are never printed');
  const there = statSync(path, { throwIfNoEntry: false });
  if (there && !there.isFile()) throw new UsageError(`--secrets-out: ${path} is not a plain file`);
  const isIt = (input: string): boolean => {
    const other = statSync(input, { throwIfNoEntry: false });
    return other?.ino === there?.ino && other?.dev === there?.dev;
  };
  if (there && inputs.some(isIt)) throw new UsageError(`--secrets-out: ${path} is one of the files to import`);
  try {
    accessSync(dirname(path), constants.W_OK);
  } catch (error) {
    throw new Error(`cannot write ${path}: ${causeOf(error)}`, { cause: error });
  }
}

/** Writes a new file instead of reusing an existing one, whose mode may let others read it. */
export function writePrivately(path: string, text: string): void {
  const draft = `${path}.${randomUUID().slice(0, 8)}`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flag: 'wx' });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new Error(`the hosts are imported, but ${path} cannot be written: ${causeOf(error)}. Run it again`, {
      cause: error,
    });
  }
}
