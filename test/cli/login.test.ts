import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../../libs/devstack/testing/index.js';
import { times } from '../api/raw.js';
import { launch } from '../console/browser.js';
import { startStack } from '../support/index.js';
import { TestProvider } from '../support/oidc-provider.js';
import { hostledger, inProcess, inProcessJson, scratchFile, start } from './run.js';

const stack = await startStack();
afterAll(stack.stop);
const { admin, adminConfig } = stack;
const url = adminConfig.httpUrl!;
const provider = await TestProvider.start({ redirectUris: ['http://127.0.0.1/callback'] });
afterAll(() => provider.stop());

const asAdmin = (line: string) => inProcessJson(line, { config: adminConfig });
await asAdmin(`issuer apply corp --url ${provider.url} --client-id ${provider.clientId}`);
for (const name of ['a', 'b']) {
  await admin.tenants.apply({ name });
  await asAdmin(`role-binding apply ${name} --issuer corp --group ${name} --role tenant --tenant ${name}`);
}

let users = 0;

/** An account, and a machine of its own, whose browser is a program that does nothing. */
function user(groups = ['a']) {
  const name = `user${++users}`;
  const account = { email: `${name}@example.com`, groups, disabled: false };
  provider.accounts.set(name, account);
  const env = { XDG_CONFIG_HOME: join(stack.dir, name), BROWSER: 'true' };
  const path = join(env.XDG_CONFIG_HOME, 'hostledger', 'config.json');
  const saved = () => JSON.parse(readFileSync(path, 'utf8'));
  async function begin(flags = '') {
    const command = start(`login ${url} ${flags}`.trim(), { env });
    return { command, link: new URL((await command.waitFor(/^ {2}(http\S+)\n/m))[1]!) };
  }
  /** `visit` may change the issuer's redirect before the browser follows it. */
  async function login(flags = '', visit: (back: URL) => unknown = () => undefined) {
    const { command, link } = await begin(flags);
    const back = await provider.approve(link, name);
    await visit(back);
    if (back.origin !== provider.url) await fetch(back);
    return command.ended;
  }
  const expire = () => writeFileSync(path, JSON.stringify({ ...saved(), expiresAt: saved().issuedAt }));
  const dueCopy = () => scratchFile('copy.json', JSON.stringify({ ...saved(), expiresAt: saved().issuedAt }));
  return {
    name,
    account,
    env,
    path,
    saved,
    begin,
    login,
    expire,
    dueCopy,
    run: (line: string) => inProcess(line, { env }),
  };
}

const failure = (text: string) => ({ status: 1, stderr: expect.stringContaining(text) });

(await describeWith('chromium'))('in Chromium', () => {
  it('signs in, keeps a private config, and revokes its refresh token at the next sign-in or sign-out', async () => {
    const { name, begin, dueCopy, expire, path, run, saved } = user();
    const [{ command, link }, browser] = await Promise.all([begin(), launch()]);
    onTestFinished(() => browser.close());
    expect(link.searchParams.get('code_challenge_method')).toBe('S256');
    const page = await browser.newPage();
    await page.goto(link.href);
    await page.getByLabel('Account').fill(name);
    await page.getByRole('button', { name: 'Continue' }).click();
    await page.getByText('You can close this page').waitFor();
    const { status, stdout, stderr } = await command.ended;
    expect([status, stdout]).toEqual([0, `Signed in as ${name}@example.com, with the role tenant a\n`]);
    expect([statSync(path).mode & 0o777, statSync(join(path, '..')).mode & 0o777]).toEqual([0o600, 0o700]);
    const { token, session } = saved();
    const shown = stderr + (await run('whoami -o json')).stdout + page.url();
    for (const secret of [token, session.idToken, session.refreshToken]) expect(shown).not.toContain(secret);
    expect((await run('claim create web --transport nats')).status).toBe(0);

    const first = dueCopy();
    const again = await begin();
    await page.goto(again.link.href);
    expect((await again.command.ended).status).toBe(0);
    expect(await run(`whoami --config ${first}`)).toMatchObject(failure('invalid_grant'));
    expire();
    expect((await run('whoami')).status).toBe(0);

    const copy = dueCopy();
    expect((await run('logout')).stdout).toBe(`Signed out of ${url}\n`);
    expect(await run('whoami')).toMatchObject(failure('hostledger login URL'));
    expect(await run(`whoami --config ${copy}`)).toMatchObject(failure('invalid_grant'));
  });
});

describe.concurrent('a sign-in', () => {
  it('uses the device flow where there is no browser', async ({ expect }) => {
    const { env, login } = user();
    Object.assign(env, { BROWSER: '', DISPLAY: '', WAYLAND_DISPLAY: '', SSH_CONNECTION: 'remote' });
    expect(await login()).toMatchObject({ status: 0, stderr: expect.stringContaining('confirm the code') });
  });

  it('is refused for a wrong state', async ({ expect }) => {
    const { login, path } = user();
    expect(await login('', (back) => back.searchParams.set('state', 'else'))).toMatchObject(failure('"state"'));
    expect(existsSync(path)).toBe(false);
  });

  it('is refused for a code that was used', async ({ expect }) => {
    let code = '';
    expect((await user().login('', (back) => (code = back.searchParams.get('code')!))).status).toBe(0);
    expect(await user().login('', (back) => back.searchParams.set('code', code))).toMatchObject(
      failure('invalid_grant'),
    );
  });

  it('is refused without a binding', async ({ expect }) => {
    expect(await user(['guests']).login()).toMatchObject(failure('or its groups (guests); ask an admin'));
  });
});

it('switches tenants and renews with no browser, for as long as the issuer agrees', async () => {
  const { account, env, login, run, expire, saved } = user(['a', 'b']);
  expect((await login('--tenant a')).stdout).toMatch(/tenant b +hostledger login --tenant b/);
  expect((await run('login --tenant b')).stdout).toContain('with the role tenant b');
  expect(await run('login --role admin')).toMatchObject(failure('no role binding gives you role admin'));

  // The issuer would end the session if two of these used one refresh token.
  expire();
  const before = saved().session.refreshToken;
  for (const { stdout } of await times(3, () => hostledger('whoami', { env })))
    expect(stdout).toMatch(/Role: +tenant b/);
  expect(saved().session.refreshToken).not.toBe(before);
  const asked = provider.requests.length;
  expect((await run('whoami')).status).toBe(0);
  expect(provider.requests).toHaveLength(asked);

  await provider.stop();
  expire();
  const whileDown = await run('whoami');
  await provider.restart();
  expect(whileDown.status).toBe(0);

  account.disabled = true;
  expire();
  expect(await run('whoami')).toMatchObject(failure('sign in again with: hostledger login'));
});

it('signs a job in with its token, and never overwrites a static config', async () => {
  const { name, env, saved, login: asPerson, dueCopy, run } = user(['a', 'b']);
  await asPerson('--tenant a');
  const replaced = dueCopy();
  const JOB_TOKEN = await provider.mint(name);
  const config = scratchFile('admin.json', JSON.stringify(adminConfig));
  const login = (flags: string) =>
    inProcess(`login ${url} --token-env JOB_TOKEN ${flags}`, { config, env: { ...env, JOB_TOKEN } });
  expect(await login('--role tenant')).toMatchObject(failure('Add one of: --tenant a, --tenant b'));
  expect(await login(`--tenant a --config ${config}`)).toMatchObject(failure('is not a login'));
  expect(await login('--tenant a')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(`still use ${config}`),
  });
  expect(JSON.parse(readFileSync(config, 'utf8'))).toEqual(adminConfig);
  expect(JSON.stringify(saved())).not.toContain(JOB_TOKEN);
  expect(await run(`whoami --config ${replaced}`)).toMatchObject(failure('invalid_grant'));
});

it('signs a job in with a token from standard input, and says that it cannot be read again', async () => {
  const { name, env, saved, dueCopy } = user();
  const token = await provider.mint(name);
  const run = (line: string, input?: string) => inProcess(line, { env, input });
  expect(await run(`login ${url} --token-file -`, '')).toMatchObject(failure('standard input: it is empty'));
  expect(await run(`login ${url} --token-file -`, `${token}\n`)).toMatchObject({ status: 0, stderr: '' });
  expect(JSON.stringify(saved())).not.toContain(token);
  expect(await run('claim list')).toMatchObject({ status: 0 });
  for (const line of [`whoami --config ${dueCopy()}`, 'login --tenant a'])
    expect(await run(line), line).toMatchObject(failure('came from standard input'));
});

it('runs a provisioner on a token file', async () => {
  await admin.pools.apply({ name: 'default', provisioning: true });
  await admin.hosts.register({ name: 'n1' });
  await admin.claims.create({ tenant: 'b', name: 'job' });
  await asAdmin('role-binding apply wiper --issuer corp --subject wiper --role provisioner --pool default');
  const config = { httpUrl: url, identityToken: { file: scratchFile('token', await provider.mint('wiper')) } };
  const { status, stderr } = await hostledger('provisioner --on-bind true --once', { config });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/as wiper-[^]*set up/)]);
});

it('says how to find a principal that is given by its address', async () => {
  const { stderr } = await inProcess('principal revoke dana@example.com', { config: adminConfig });
  expect(stderr).toContain('find those of dana@example.com with: hostledger principal list');
});

it('changes what the flags of `issuer` and `role-binding` name, and no more', async () => {
  await asAdmin('issuer apply second --url https://id.example.com --client-id one --scope email');
  expect(await asAdmin('issuer apply second --client-id two')).toMatchObject({ audience: 'two', scopes: ['email'] });
  await asAdmin('role-binding apply x --issuer second --group g --role tenant --tenant a');
  expect(await asAdmin('role-binding apply x --tenant b')).toMatchObject({ group: 'g', tenant: 'b' });
  const changed = await asAdmin('role-binding apply x --subject s --role auditor');
  expect([changed.group, changed.subject, changed.tenant]).toEqual([undefined, 's', undefined]);
  expect(await user().run(`login ${url}`)).toMatchObject(failure('--issuer corp, --issuer second'));
  await asAdmin('issuer delete second');
  expect((await asAdmin('role-binding list')).items.map(({ name }) => name)).not.toContain('x');
});
