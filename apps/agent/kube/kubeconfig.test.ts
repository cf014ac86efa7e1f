import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readKubeconfig } from './kubeconfig.js';

it("sends the token in the context's tokenFile, as the file has it now", async () => {
  const dir = mkdtempSync(join(tmpdir(), 'kubeconfig-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const users = { file: { tokenFile: 'token', token: 'outdated' }, inline: { token: 'inline' } };
  const kubeconfig = {
    clusters: [{ name: 'c', cluster: { server: 'https://192.0.2.1' } }],
    users: Object.entries(users).map(([name, user]) => ({ name, user })),
    contexts: Object.keys(users).map((name) => ({ name, context: { cluster: 'c', user: name } })),
  };
  writeFileSync(join(dir, 'config'), JSON.stringify(kubeconfig));
  const [file, inline] = Object.keys(users).map((name) => readKubeconfig(join(dir, 'config'), name));
  const headersOf = async (config) => {
    const options: RequestOptions = {};
    await config.applyToHTTPSOptions(options);
    return options.headers;
  };

  await expect(headersOf(file)).rejects.toThrow(join(dir, 'token'));
  for (const token of ['first', 'second']) {
    writeFileSync(join(dir, 'token'), `${token}\n`);
    expect(await headersOf(file)).toEqual({ Authorization: `Bearer ${token}` });
  }
  expect(await headersOf(inline)).toEqual({ Authorization: 'Bearer inline' });
});
