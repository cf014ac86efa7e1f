import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeWith, KUBERNETES, tempDirs } from '../../libs/devstack/testing/index.js';
import { startDev } from './dev.js';
import { commandsUnder, root } from './markdown.js';

const newDir = tempDirs();

(await describeWith(...KUBERNETES))("the README's quick start", () => {
  it('does what it says', async () => {
    // What `npm start` becomes. Its build is left out, since other tests are using the last one.
    const { shell } = await startDev([process.execPath, join(root, 'dist/apps/cli/main.js')], newDir());
    const output = await shell(...commandsUnder('README.md', 'Quick start'));
    expect(output).toMatch(/^trial +Bound/m);
    expect(output).toMatch(/cannot register twin.*r9-n01.*^refused$/ms);
    expect(output.split(/^refused$/m)[1]).toMatch(/registered.*trial.*releas/is);
  }, 240_000);
});
