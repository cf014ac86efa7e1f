import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

export const checkout = fileURLToPath(new URL('../../..', import.meta.url));

/** Writes the library as it is now into `dir` as JavaScript, for tests that need it in another process. */
export function compileDevstack(dir: string): void {
  const source = join(checkout, 'libs/devstack');
  const compilerOptions = { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ES2023 };
  for (const file of readdirSync(source, { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.ts') || /testing|\.test\./.test(file)) continue;
    const target = join(dir, file.replace(/ts$/, 'js'));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, ts.transpileModule(readFileSync(join(source, file), 'utf8'), { compilerOptions }).outputText);
  }
  writeFileSync(join(dir, 'package.json'), '{ "type": "module" }');
  copyPackage('pg', dir);
}

/** A copy, since another user may be unable to follow a link into the checkout. */
function copyPackage(name: string, dir: string): void {
  const [from, to] = [join(checkout, 'node_modules', name), join(dir, 'node_modules', name)];
  if (existsSync(to) || !existsSync(from)) return;
  cpSync(from, to, { recursive: true });
  const { dependencies = {} } = JSON.parse(readFileSync(join(from, 'package.json'), 'utf8'));
  for (const dependency of Object.keys(dependencies)) copyPackage(dependency, dir);
}

export function writeShellScript(path: string, body: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}
