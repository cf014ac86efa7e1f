import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

export interface ConsoleFile {
  type: string;
  body: Buffer;
  gzipped: () => Promise<Buffer>;
}

export interface ConsoleFiles {
  page: ConsoleFile;
  assets: ReadonlyMap<string, ConsoleFile>;
}

const types: Partial<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** Found from the package's root, so that it is the same for a broker that runs from source. */
const folder = join(dirname(createRequire(import.meta.url).resolve('#package')), 'dist/apps/console');

async function readOne(path: string): Promise<ConsoleFile> {
  const body = await readFile(join(folder, path));
  let gzipped: Promise<Buffer> | undefined;
  return {
    type: types[extname(path)] ?? 'application/octet-stream',
    body,
    gzipped: () => (gzipped ??= promisify(gzip)(body)),
  };
}

/** All of the build, so that no request ever names a path on disk. Nothing if the console has not been built. */
export async function readConsoleFiles(): Promise<ConsoleFiles | undefined> {
  try {
    const names = await readdir(join(folder, 'assets'));
    const assets = await Promise.all(names.map(async (name) => [name, await readOne(`assets/${name}`)] as const));
    return { page: await readOne('index.html'), assets: new Map(assets) };
  } catch (error) {
    if (error instanceof Error && 'code' in error && error.code === 'ENOENT') return undefined;
    throw error;
  }
}
