import { join } from 'node:path';
import { become, fail, installAndBuild, root } from './checkout.js';

const REQUIRED = ['postgres', 'nats-server'];

await installAndBuild();

// Once, up front, so that no test spends its time limit on a download.
const { ensureProgram, MissingProgramError, programNames } = await import('#devstack');
for (const name of programNames) {
  try {
    await ensureProgram(name, { onProgress: console.error });
  } catch (error) {
    if (REQUIRED.includes(name) || !(error instanceof MissingProgramError)) fail(error.message);
    console.error(`${error.message}\nThe tests that need ${name} will ${process.env.CI ? 'fail' : 'be skipped'}.\n`);
  }
}

await become(join(root, 'node_modules/vitest/vitest.mjs'), ['run', ...process.argv.slice(2)]);
