import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { describeWith, KUBERNETES, tempDirs } from '../../libs/devstack/testing/index.js';
import { foreignCrds } from '../kubernetes/stand-ins/crds.js';
import { inProcessJson, start } from './run.js';

const newDir = tempDirs();

(await describeWith(...KUBERNETES))('hostledger dev', () => {
  it("hands off, refuses and watches once Metal3's CRD is applied", async () => {
    const cwd = newDir();
    const running = start('dev --no-sample', { cwd });
    await running.waitFor(/^ready/m);
    const json = (line: string) => inProcessJson(line, { config: join(cwd, '.hostledger/admin.json') });
    const options = { cwd, env: { ...process.env, HOME: cwd } };
    const shell = async (line: string) =>
      (await promisify(execFile)('sh', ['-ec', `. ./.hostledger/env\n${line}`], options)).stdout;
    function apply(object: object) {
      writeFileSync(join(cwd, 'object.json'), JSON.stringify(object));
      return shell('kubectl apply --server-side -f object.json');
    }
    const byHand = (name: string, address: string) =>
      apply({
        ...{ apiVersion: 'metal3.io/v1alpha1', kind: 'BareMetalHost', metadata: { name } },
        spec: { online: true, bmc: { address, credentialsName: 'login' } },
      });

    await apply({ apiVersion: 'apiextensions.k8s.io/v1', ...foreignCrds.BareMetalHost() });
    await shell('kubectl create secret generic login -n hostledger-system --from-literal=password=x');
    await json('tenant apply a --namespace dev/a:hand-off');
    await json('host register n1 --bmc ipmi://192.0.2.1 --bmc-credentials login');
    await json('claim create nodes --tenant a');
    await expect.poll(() => shell('kubectl get baremetalhosts -n a -o name'), { interval: 500 }).toContain('/n1');

    await expect(byHand('twin', '192.0.2.1:623')).rejects.toThrow('is not placed in this namespace');
    await byHand('old', 'ipmi://192.0.2.2');
    await json('host register n2 --bmc ipmi://192.0.2.2');
    expect((await json('drift')).items).toMatchObject([
      { kind: 'ForeignHost', name: 'old', host: 'n2' },
      { kind: 'RefusedHost', name: 'twin', host: 'n1' },
    ]);
    await shell('kubectl delete baremetalhost old');
    await expect.poll(async () => (await json('host get n2')).blocks).toEqual([]);
    expect((await running.stop()).status).toBe(0);
  }, 240_000);
});
