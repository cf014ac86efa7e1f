import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect as connectToNats } from 'nats';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { connect } from '#client';
import { type Postgres, type RunningProcess, startKubernetes, startPostgres } from '#devstack';
import { describeWith, KUBERNETES, tempDirs } from '../../libs/devstack/testing/index.js';
import { commandsUnder, read, root } from '../docs/markdown.js';
import { type Shell, shellIn } from './shell.js';
import { entryPoint, sparePorts, standIn } from './stand-in.js';

const newDir = tempDirs();
const describeWithKubernetes = await describeWith(...KUBERNETES);
const [makePasswords, , , copyConfig, showStatus] = commandsUnder('docs/deploying.md', 'Compose');

(await describeWith('docker-compose'))('docker-compose.yml', () => {
  const running = new Map<string, RunningProcess>();
  const done = new Set<string>();
  let shell: Shell;
  let postgres: Postgres;
  let project;
  let addresses: Record<string, string>;

  function containerOf(name: string) {
    const { image, command, environment = {}, volumes = [], secrets = [] } = project.services[name];
    const mounts = Object.fromEntries([
      ...volumes.map(({ type, source, target }) => [target, type === 'bind' ? source : join(shell.dir, source)]),
      ...secrets.map(({ source }) => [`/run/secrets/${source}`, project.secrets[source].file]),
    ]);
    const words = image.startsWith('hostledger:') ? [...entryPoint, ...command] : (command ?? []);
    return standIn(shell, { name, command: words, env: environment, mounts }, addresses);
  }

  async function isHealthy(name: string) {
    const [, ...check] = project.services[name].healthcheck.test;
    const { exec, local } = containerOf(name);
    // A process for each look would slow the start that it waits for, so the address is tried from here first.
    const [url] = /http:[^']+/.exec(check.at(-1)) ?? [];
    if (url && !(await fetch(local(url))).ok) return false;
    // wget is the NATS image's, and this machine may have none.
    return check[0] === 'wget' || exec(check).then(() => true);
  }

  /** Starts a service after those that it depends on, and waits for its health check or its end. */
  async function up(name: string) {
    if (done.has(name)) return;
    const { depends_on = {}, healthcheck } = project.services[name];
    for (const [other, { condition }] of Object.entries<{ condition: string }>(depends_on)) {
      expect(condition).toBe(
        project.services[other].healthcheck ? 'service_healthy' : 'service_completed_successfully',
      );
      await up(other);
    }
    if (healthcheck) running.set(name, await containerOf(name).start(() => isHealthy(name)));
    else await containerOf(name).run();
    done.add(name);
  }

  const down = async () => {
    for (const [name, process] of [...running].reverse()) if (running.delete(name)) await process.stop();
    for (const name of done) if (name !== 'postgres') done.delete(name);
  };
  const adminConfig = () => JSON.parse(readFileSync(join(shell.dir, 'admin.json'), 'utf8'));

  beforeAll(async () => {
    shell = await shellIn(newDir(), ['docker-compose', 'nats-server']);
    copyFileSync(join(root, 'docker-compose.yml'), join(shell.dir, 'docker-compose.yml'));
    await shell.bash(makePasswords!);
    project = JSON.parse(await shell.bash('docker-compose --profile agent config --format json'));
    for (const volume of Object.keys(project.volumes)) mkdirSync(join(shell.dir, volume));

    postgres = await startPostgres({ dir: newDir(), durable: false });
    const ports = await sparePorts(4222, 8222, 8080, 8081);
    addresses = {
      ...ports,
      '5432': String(postgres.port),
      'postgres:5432': `127.0.0.1:${postgres.port}`,
      'nats:4222': `127.0.0.1:${ports[4222]}`,
    };
    // What the Postgres image does with a new volume.
    await containerOf('postgres').exec(['psql', '-X', postgres.url, '--file=/docker-entrypoint-initdb.d/roles.sql']);
    await isHealthy('postgres');
    done.add('postgres');

    await up('broker');
    const [, service, path] = /cp (\w+):(\S+)/.exec(copyConfig!)!;
    copyFileSync(containerOf(service!).local(path!), join(shell.dir, 'admin.json'));
  });

  afterAll(async () => {
    await down();
    await postgres?.stop();
  });

  it('starts the agent only under its profile, and nothing without passwords', async () => {
    const services = await shell.bash('docker-compose config --services');
    expect(services.trim().split('\n').sort()).toEqual(['broker', 'init', 'migrate', 'nats', 'postgres']);
    await expect(shell.bash('docker-compose config', { OWNER_PASSWORD: '' })).rejects.toThrow('put it in .env');
  });

  it('publishes the addresses of its client configs, on loopback only', () => {
    const { services } = project;
    const published = Object.keys(services).flatMap((name) => services[name].ports ?? []);
    const { HOSTLEDGER_PUBLIC_HTTP_URL: http, HOSTLEDGER_PUBLIC_NATS_URL: nats } = services.broker.environment;
    expect(published.map((port) => `${port.host_ip}:${port.published}`).sort()).toEqual(
      [nats, http].map((url) => new URL(url).host),
    );
  });

  it('names the version of the package, and a Dockerfile that exists', () => {
    const { build, image } = project.services.migrate;
    expect(image).toBe(`hostledger:${JSON.parse(read('package.json')).version}`);
    expect(existsSync(join(build.context, build.dockerfile))).toBe(true);
  });

  it('admits nobody to NATS without credentials', async () => {
    await expect(connectToNats({ servers: adminConfig().natsUrl })).rejects.toThrow(/authorization/i);
  });

  it('serves as a role that cannot change an event', async () => {
    const erase = ['sh', '-c', 'psql -X "$HOSTLEDGER_DATABASE_URL" -c "delete from events"'];
    await expect(containerOf('broker').exec(erase)).rejects.toThrow('permission denied');
  });

  it('keeps its ledger, keys and admin from one start to the next, and needs nobody after a reboot', async () => {
    const admin = await connect(adminConfig(), { transport: 'http' });
    await admin.hosts.register({ name: 'n1' });
    await admin.tenants.apply({ name: 'a' });
    await admin.claims.create({ tenant: 'a', name: 'web' });
    await admin.close();

    await down();
    await expect(containerOf('broker').exec(project.services.broker.healthcheck.test.slice(1))).rejects.toThrow();
    await postgres.stop();
    await postgres.start();
    await up('broker');
    expect(await shell.bash('hostledger --config admin.json ledger status')).toMatch(/On hold:? +no/);
    expect(await shell.bash(showStatus!)).toContain('default');
    expect(await shell.bash('hostledger --config admin.json host list')).toMatch(/n1 .*Bound/);
  });

  describeWithKubernetes('with its agent', () => {
    it('shows a claim in the cluster', async ({ onTestFinished }) => {
      const cluster = await startKubernetes({ dir: newDir(), name: 'prod', durable: false });
      onTestFinished(async () => {
        await running.get('agent')?.stop();
        await cluster.stop();
      });
      writeFileSync(shell.env.KUBECONFIG!, cluster.kubeconfig);
      await shell.add('kubectl');
      await shell.bash(commandsUnder('docs/deploying.md', 'An agent under Compose').slice(0, -1));
      await up('agent');

      const admin = await connect(adminConfig());
      onTestFinished(() => admin.close());
      await admin.tenants.apply({ name: 'b', namespaces: [{ cluster: 'prod', namespace: 'default' }] });
      await admin.claims.create({ tenant: 'b', name: 'waiting' });
      await expect.poll(() => shell.bash('kubectl get baremetalclaims')).toMatch(/^waiting +Pending/m);
    });
  });
});
