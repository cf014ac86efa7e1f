import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { devFiles } from '../config/dev-data-dir.js';
import { quoted } from '../output/text.js';
import { replaceFile } from './files.js';

const script = (...words: string[]): string => `#!/bin/sh\nexec ${words.map(quoted).join(' ')} "$@"\n`;

/** In a checkout neither `hostledger` nor a `kubectl` from the cache is on PATH, so one file sets a shell up for both. */
export function writeShellSetup(dir: string, kubectl: string | undefined): void {
  const bin = join(dir, 'bin');
  mkdirSync(bin, { recursive: true });
  const main = fileURLToPath(new URL('../main.js', import.meta.url));
  replaceFile(join(bin, 'hostledger'), script(process.execPath, main), 0o700);
  // If the shell has already sourced this setup, the kubectl that was found is this wrapper itself.
  if (kubectl && kubectl !== join(bin, 'kubectl')) replaceFile(join(bin, 'kubectl'), script(kubectl), 0o700);
  const lines = [
    `export PATH=${quoted(bin)}:"$PATH"`,
    `export HOSTLEDGER_CONFIG=${quoted(join(dir, devFiles.admin))}`,
    ...(kubectl ? [`export KUBECONFIG=${quoted(join(dir, devFiles.kubeconfig))}`] : []),
  ];
  replaceFile(join(dir, devFiles.env), `${lines.join('\n')}\n`);
}
