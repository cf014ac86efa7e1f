// Run after the compiler: see libs/contracts/outline.ts.
import { renameSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as outline from '../dist/libs/contracts/outline.js';

const target = fileURLToPath(import.meta.resolve('#contracts/outline'));
const lines = Object.entries(outline).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
// In one step, since a command may be starting from this very checkout.
writeFileSync(`${target}.new`, lines.join(''));
renameSync(`${target}.new`, target);
