import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import type { Claim } from '#contracts';
import { messageOf } from '#contracts/light';
import { claimSummary } from '../claims/views.js';
import { devFiles } from '../config/dev-data-dir.js';
import { unlessNotFound } from '../errors.js';
import { details } from '../output/cells.js';
import { Printer } from '../output/print.js';
import { counted, quoted } from '../output/text.js';
import type { Clusters } from './clusters.js';
import type { Stack } from './stack.js';
import { SHOWCASE, tenantConfigFile } from './sample.js';

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** The path as a user would type it from the current folder. */
function typed(path: string): string {
  const near = relative(process.cwd(), path);
  return quoted(near.startsWith('..') ? path : `./${near}`);
}

async function mirrorOf({ name, target }: Claim, dir: string, { kubectl, running }: Clusters): Promise<string[]> {
  const cluster = running.find((one) => one.name === target?.cluster);
  if (!kubectl || !cluster || !target) return [];
  const access = ['--kubeconfig', cluster.kubeconfigPath, '--cache-dir', join(dir, 'kubectl-cache')];
  const run = async (...words: string[]): Promise<string> =>
    (await promisify(execFile)(kubectl, [...access, ...words], { timeout: 30_000 })).stdout;
  const get = ['get', 'baremetalclaims', '-n', target.namespace];
  try {
    // The agent may still wait for the namespace, and a wait for a condition fails at once if there is no object.
    for (const state of ['create', 'condition=Bound'])
      await run('wait', `baremetalclaim/${name}`, '-n', target.namespace, `--for=${state}`, '--timeout=20s');
    return ['', `Its mirror, by kubectl ${get.join(' ')}:`, ...indented((await run(...get)).trimEnd().split('\n'))];
  } catch (error) {
    return ['', `Its mirror could not be shown: ${messageOf(error).trim().split('\n').at(-1)}`];
  }
}

function nextSteps(dir: string, claim: Claim | undefined, { running }: Clusters): string[] {
  const mirrored = running.length > 0 && (!claim || claim.target !== undefined);
  const own = claim
    ? [
        'hostledger status',
        'hostledger claim create web --tenant team-a --count 3 -l rack=r1 --wait',
        'hostledger claim explain finetune --tenant team-a',
        'hostledger history host r1-n01',
        `hostledger --config ${typed(tenantConfigFile(dir, 'team-a'))} host list`,
        ...(running.length > 1 ? ['hostledger move --from dev/team-b --to dev-2/team-b --dry-run'] : []),
      ]
    : [
        'hostledger host import --help',
        'hostledger host register n1 --bmc ipmi://192.0.2.1',
        `hostledger tenant apply team-a${mirrored ? ' --namespace dev/team-a' : ''}`,
        'hostledger claim create web --tenant team-a --wait',
      ];
  return [`. ${typed(join(dir, devFiles.env))}`, ...own, ...(mirrored ? ['kubectl get baremetalclaims -A'] : [])];
}

/** What runs, the sample's claim and its mirror, and what to try. */
export async function welcome({ dir, admin, adminConfig }: Stack, clusters: Clusters): Promise<string[]> {
  const { httpUrl, natsUrl, token } = adminConfig;
  const hasSample = existsSync(tenantConfigFile(dir, SHOWCASE.tenant));
  const claim = hasSample ? await admin.claims.get(SHOWCASE).catch(unlessNotFound) : undefined;
  const { items: pools } = await admin.pools.capacity();
  const hosts = pools.reduce((sum, { total = 0 }) => sum + total, 0);
  const shown = claim
    ? ['', ...claimSummary(new Printer('table'), claim), ...(await mirrorOf(claim, dir, clusters))]
    : [];
  return [
    ...shown,
    '',
    ...details([
      ['Console', `${httpUrl}/#token=${token}`],
      ['API reference', `${httpUrl}/docs`],
      ['NATS', natsUrl],
      [
        'Kubernetes',
        clusters.absence
          ? `not running (${clusters.absence}), so no claim is mirrored`
          : clusters.running.map(({ name }) => name).join(', '),
      ],
      ['Fleet', `${counted(hosts, 'host')} in ${counted(pools.length, 'pool')}`],
      ['Data and logs', dir],
    ]),
    '',
    'To try next, in another terminal:',
    ...indented(nextSteps(dir, claim, clusters)),
    '',
  ];
}
