import { afterAll, expect, it } from 'vitest';
import { inProcess, scratchFile } from '../cli/run.js';
import { startStack } from '../support/index.js';

const stack = await startStack();
afterAll(stack.stop);

const importing = (content: string, ...flags: string[]) =>
  inProcess(['host', 'import', scratchFile('hosts', content), ...flags], { config: stack.adminConfig });
const statesOf = async (search: string) => (await stack.admin.hosts.list({ search })).items.map(({ state }) => state);

const FILES = {
  eks: (name) =>
    `hostname,ip_address,netmask,gateway,nameservers\n${name},192.0.2.1,255.255.255.0,192.0.2.254,192.0.2.53`,
  bifrost: (name) => `${name}:\n  driver: ipmi`,
};

it.each(Object.entries(FILES))('refuses a file of %s until it is said what its machines are', async (name, file) => {
  for (const flags of [[], ['--skip-invalid']]) {
    const { status, stderr } = await importing(file(name), ...flags);
    expect([status, await statesOf(name)]).toEqual([1, []]);
    expect(stderr).toMatch(/nothing was imported.*running.*\n +--free .*\n +--quarantine /);
  }
  const dryRun = await importing(file(name), '--dry-run', '-o', 'json');
  expect([dryRun.status, JSON.parse(dryRun.stdout)]).toMatchObject([1, { created: [name], undecided: [name] }]);
  await importing(file(name), '--free');
  await importing(file(`${name}-2`), '--quarantine', 'it may run');
  expect(await statesOf(name)).toEqual(['Available', 'Quarantined']);
  expect((await importing(file(name), '--label', 'again=yes')).stdout).toContain(`updated ${name}\n`);
});

it('still quarantines what the file shows to be in use, and takes only one choice', async () => {
  const file = 'imaged:\n  driver: ipmi\n  instance_info: {image_source: os}';
  expect((await importing(file, '--free', '--quarantine', 'x')).stderr).toContain('not both');
  await importing(file, '--free');
  expect(await statesOf('imaged')).toEqual(['Quarantined']);
});
