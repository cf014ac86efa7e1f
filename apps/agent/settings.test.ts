import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { mergeKubeconfigs } from '#devstack';
import { tempDirs } from '../../libs/devstack/testing/index.js';
import { readSettings } from './settings.js';

const newDir = tempDirs();
function file(content: string | Buffer) {
  const path = join(newDir(), 'file');
  writeFileSync(path, content);
  return path;
}
const config = JSON.stringify({ principal: 'agent', httpUrl: 'http://127.0.0.1:1', token: 'hush' });
const kubeconfig = mergeKubeconfigs(
  ['a', 'b'].map((name) => ({ name, url: `https://${name}.invalid`, ca: '', token: 'hush' })),
);

it('reads both files, as Windows saves them too, and has defaults for the rest', () => {
  const settings = readSettings({
    HOSTLEDGER_CONFIG: file(`\uFEFF${config}\r\n`),
    HOSTLEDGER_KUBECONFIG: file(`\uFEFF${kubeconfig.replaceAll('\n', '\r\n')}`),
    HOSTLEDGER_KUBE_CONTEXT: 'b',
    HOSTLEDGER_AGENT_LEASE_DURATION: '1m',
    HOSTLEDGER_AGENT_PORT: '',
  });
  expect(settings).toMatchObject({ client: { principal: 'agent' }, leaseMs: 60_000, port: 8081, handOff: false });
  expect(settings.kubeconfig.getCurrentCluster()?.server).toBe('https://b.invalid');
});

it('names every mistake at once', () => {
  const env = {
    HOSTLEDGER_AGENT_PORT: '70000',
    HOSTLEDGER_AGENT_HAND_OFF: 'yes',
    HOSTLEDGER_AGENT_WEBHOOK: 'https://agent.example/path',
    HOSTLEDGER_AGENT_RELIST_EVERY: '5ms',
  };
  for (const name of [...Object.keys(env), 'HOSTLEDGER_CONFIG', 'HOSTLEDGER_KUBECONFIG']) {
    expect(() => readSettings(env)).toThrow(`\n  ${name}: `);
  }
  const files = { HOSTLEDGER_CONFIG: file(config), HOSTLEDGER_KUBECONFIG: file(kubeconfig) };
  expect(() => readSettings({ ...files, HOSTLEDGER_KUBE_CONTEXT: 'c' })).toThrow('has no c context');
});

it('quotes no secret from a broken file', () => {
  const env = { HOSTLEDGER_CONFIG: file(config.slice(0, -1)), HOSTLEDGER_KUBECONFIG: file('{"token": "hush"') };
  expect(() => readSettings(env)).toThrow(/is not a client config[^]*is not a kubeconfig/);
  expect(() => readSettings(env)).not.toThrow('hush');
});

it('names the line of a comment in the client config', () => {
  const env = { HOSTLEDGER_CONFIG: file(`${config}\n// for east`), HOSTLEDGER_KUBECONFIG: file(kubeconfig) };
  expect(() => readSettings(env)).toThrow('line 2 has a comment');
});
