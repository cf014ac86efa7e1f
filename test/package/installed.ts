import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { describeWith, KUBERNETES } from '../../libs/devstack/testing/index.js';
import { run } from '../deploy/shell.js';
import { read, root } from '../docs/markdown.js';
import { expectCompleteServer, startDev } from './dev.js';

const describeWithKubernetes = await describeWith(...KUBERNETES);

/** Not `prefer-offline`: npm may then pick a version from one cached index, and miss it in an older one. */
export const quickNpm = { npm_config_audit: 'false' };

const PROGRAM = `
import { type Claim, connect, HostledgerError } from 'hostledger/client';
import * as overHttp from 'hostledger/client/http';
import config from './config.json' with { type: 'json' };

const client = await connect(config);
const claim: Claim = await client.claims.create({ tenant: 'team-a', name: 'typed', count: 2 });
const browser = await overHttp.connect(config);
const { hosts } = await browser.claims.get({ id: claim.id });
// @ts-expect-error A count is a number.
const refusal = await client.claims.create({ tenant: 'team-a', name: 'bad', count: 'two' }).catch((error) => error);
// @ts-expect-error A claim has no such field.
void claim.colour;
console.log(claim.phase, hosts.length, refusal instanceof HostledgerError && refusal.code);
await client.close();
`;

/** Has no types but the package's own, and checks those too. */
const compilerOptions = {
  strict: true,
  skipDefaultLibCheck: true,
  target: 'ES2023',
  module: 'NodeNext',
  types: [],
  resolveJsonModule: true,
  outDir: 'out',
};

export interface Installation {
  /** The installed command. */
  command: string;
  /** The installed package. */
  home: string;
  /** A folder of the user's, from which Node finds the package. */
  project: string;
}

/** What must hold however the package was installed. */
export function itWorksAsInstalled(installation: () => Installation): void {
  it('tells its version, and completes a command', async () => {
    const { command, project } = installation();
    expect(await run([command, '--version'])).toContain(JSON.parse(read('package.json')).version);
    const complete = `source <(hostledger completion bash)
      COMP_LINE='hostledger claim cre' COMP_POINT=20 COMP_WORDS=(hostledger claim cre) COMP_CWORD=2
      "$(complete -p hostledger | sed 's/.*-F //; s/ .*//')" hostledger cre claim
      echo "\${COMPREPLY[@]}"`;
    const env = { PATH: `${dirname(command)}${delimiter}${process.env.PATH}` };
    expect((await run(['bash', '-c', complete], { cwd: project, env })).trim()).toBe('create');
  });

  it('has the charts, the CRDs and the manual, and no source or test', () => {
    const wanted = ['deploy/charts/hostledger/Chart.yaml', 'deploy/crds', 'deploy/roles.sql', 'docs/settings.md'];
    const unwanted = ['apps', 'libs', 'test', 'dist/build.tsbuildinfo', 'dist/libs/devstack/testing'];
    expect([...wanted, ...unwanted].filter((path) => existsSync(join(installation().home, path)))).toEqual(wanted);
  });

  describeWithKubernetes('hostledger dev', () => {
    it('serves the console, and mirrors the claim of a TypeScript program', async () => {
      const { command, project: cwd } = installation();
      const { shell } = await startDev([command], cwd);
      const config = JSON.parse(readFileSync(join(cwd, '.hostledger/admin.json'), 'utf8'));

      const page = await (await fetch(config.httpUrl)).text();
      const script = await fetch(new URL(/<script[^>]* src="(.*?)"/.exec(page)![1]!, config.httpUrl));
      expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);
      await expectCompleteServer(config.httpUrl, cwd);

      writeFileSync(join(cwd, 'config.json'), JSON.stringify(config));
      writeFileSync(join(cwd, 'program.mts'), PROGRAM);
      writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['program.mts'] }));
      await run([process.execPath, join(root, 'node_modules/typescript/bin/tsc')], { cwd });
      expect(await run([process.execPath, 'out/program.mjs'], { cwd })).toBe('Bound 2 Invalid\n');

      await expect
        .poll(() => shell('. .hostledger/env', 'kubectl get baremetalclaims -n team-a'))
        .toMatch(/^typed +Bound/m);
      await shell('. .hostledger/env', 'hostledger ledger verify');
    });
  });
}
