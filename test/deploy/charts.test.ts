import { beforeAll, expect, it } from 'vitest';
import { parse } from 'yaml';
import { describeWith, tempDirs } from '../../libs/devstack/testing/index.js';
import { read } from '../docs/markdown.js';
import { ALERTS } from './alerts.js';
import { type Chart, HAND_OFF, helm, INGRESS, NATS, ofKind, render, TOKEN, WITH_TLS } from './helm.js';
import { podOf } from './pods.js';
import { type Shell, shellIn } from './shell.js';

const newDir = tempDirs();

(await describeWith('helm'))('the charts', () => {
  let shell: Shell;
  beforeAll(async () => void (shell = await shellIn(newDir(), ['helm'])));

  it.each<[Chart, string]>([
    ['hostledger', NATS],
    ['hostledger', `${NATS} ${WITH_TLS} ${TOKEN} ${INGRESS} --set metrics.prometheusOperator=true`],
    ['hostledger-agent', ''],
    ['hostledger-agent', HAND_OFF],
  ])('pass the linter: %s %s', async (chart, flags) => {
    expect(await helm(shell, 'lint --strict --kube-version=1.30.0', chart, flags)).toContain('0 chart(s) failed');
    expect(parse(read(`deploy/charts/${chart}/Chart.yaml`)).appVersion).toBe(JSON.parse(read('package.json')).version);
  });

  it.each([
    ['', 'nats.url is required'],
    [`${NATS} --set database.caSecret=certificate`, "'?caSecret'? (is )?not allowed"],
    [`${NATS} ${INGRESS}`, 'anybody could read /metrics'],
  ])('refuse the values "%s"', (flags, message) =>
    expect(render(shell, 'hostledger', flags)).rejects.toThrow(new RegExp(message)),
  );

  it('give the alert rules to the Prometheus Operator as they are', async () => {
    const objects = await render(
      shell,
      'hostledger',
      `${NATS} --set metrics.prometheusOperator=true,metrics.labels.team=a`,
    );
    expect(ofKind(objects, 'PrometheusRule').spec).toEqual(parse(read(ALERTS)));
    expect(ofKind(objects, 'PodMonitor').metadata.labels.team).toBe('a');
  });

  it("select the brokers and not the migration's pod, and keep the owner's URL from them", async () => {
    const objects = await render(shell, 'hostledger', NATS);
    const [broker, migration] = ['Deployment', 'Job'].map((kind) => podOf(ofKind(objects, kind)));
    const budget = ofKind(objects, 'PodDisruptionBudget').spec.selector.matchLabels;
    for (const selector of [ofKind(objects, 'Service').spec.selector, budget]) {
      expect(broker!.metadata.labels).toMatchObject(selector);
      expect(migration!.metadata.labels).not.toMatchObject(selector);
    }
    expect(JSON.stringify(broker)).not.toContain('hostledger-database-owner');
  });
});
