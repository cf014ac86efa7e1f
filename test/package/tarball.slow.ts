import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe } from 'vitest';
import { tempDirs } from '../../libs/devstack/testing/index.js';
import { run } from '../deploy/shell.js';
import { root } from '../docs/markdown.js';
import { itWorksAsInstalled, quickNpm } from './installed.js';

const project = tempDirs()();

describe('the package, installed in a project from npm pack', () => {
  beforeAll(async () => {
    const [{ filename }] = JSON.parse(
      await run(['npm', 'pack', '--json', '--pack-destination', project], { cwd: root }),
    );
    writeFileSync(join(project, 'package.json'), '{ "private": true }');
    await run(['npm', 'install', '--prefix', project, '--engine-strict', `./${filename}`], {
      cwd: project,
      env: quickNpm,
    });
  });

  itWorksAsInstalled(() => ({
    command: join(project, 'node_modules/.bin/hostledger'),
    home: join(project, 'node_modules/hostledger'),
    project,
  }));
});
