import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe } from 'vitest';
import { tempDirs } from '../../libs/devstack/testing/index.js';
import { run } from '../deploy/shell.js';
import { root } from '../docs/markdown.js';
import { itWorksAsInstalled, quickNpm } from './installed.js';

const newDir = tempDirs();
const [repository, project] = [newDir(), newDir()];

describe('the package, installed in a project from a git URL', () => {
  beforeAll(async () => {
    // A repository of its own, which has what is not yet committed too.
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
    const git = ['git', ...identity, `--git-dir=${repository}`, `--work-tree=${root}`];
    await run(['git', 'init', '--bare', repository]);
    await run([...git, 'add', '--all'], { cwd: root });
    await run([...git, 'commit', '--message=Test'], { cwd: root });
    writeFileSync(join(project, 'package.json'), '{ "private": true }');
    const install = ['npm', 'install', '--prefix', project, `git+file://${repository}`];
    await run(install, { cwd: project, env: quickNpm });
  });

  itWorksAsInstalled(() => ({
    command: join(project, 'node_modules/.bin/hostledger'),
    home: join(project, 'node_modules/hostledger'),
    project,
  }));
});
