import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe } from 'vitest';
import { tempDirs } from '../../libs/devstack/testing/index.js';
import { run } from '../deploy/shell.js';
import { root } from '../docs/markdown.js';
import { itWorksAsInstalled, quickNpm } from './installed.js';

const newDir = tempDirs();
const [repository, prefix] = [newDir(), newDir()];
const project = join(prefix, 'lib');

describe('the package, installed globally from a git URL', () => {
  beforeAll(async () => {
    // A repository of its own, which has what is not yet committed too.
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
    const git = ['git', ...identity, `--git-dir=${repository}`, `--work-tree=${root}`];
    await run(['git', 'init', '--bare', repository]);
    await run([...git, 'add', '--all'], { cwd: root });
    await run([...git, 'commit', '--message=Test'], { cwd: root });
    const install = ['npm', 'install', '--global', '--install-links', '--prefix', prefix, `git+file://${repository}`];
    await run(install, { cwd: prefix, env: quickNpm });
    writeFileSync(join(project, 'package.json'), '{ "private": true }');
  });

  itWorksAsInstalled(() => ({
    command: join(prefix, 'bin/hostledger'),
    home: join(project, 'node_modules/hostledger'),
    project,
  }));
});
