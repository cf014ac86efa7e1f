import { randomUUID } from 'node:crypto';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { hostledgerJson, start } from '../cli/run.js';
import { startStack } from '../support/index.js';
import { fleetFile } from './fleet-file.js';

const stack = await startStack({ brokers: 2 });
afterAll(stack.stop);
const config = stack.adminConfig;
const [one, two] = await Promise.all(
  stack.brokers.map((broker) => stack.client(config, { transport: 'http', broker })),
);

const entries = (...names: string[]) => names.map((name) => ({ host: { name } }));
const registered = async (stem: string) =>
  (await stack.sql("select from events where type = 'HostRegistered' and data->'spec'->>'name' like $1", [`${stem}-%`]))
    .length;

describe('a staged import', () => {
  it('is committed by any replica, and once, however often and late that is asked', async () => {
    const importId = randomUUID();
    await one.imports.stage({ importId, chunk: 1, entries: entries('once-2') });
    await two.imports.stage({ importId, chunk: 0, entries: entries('once-1') });
    await one.imports.stage({ importId, chunk: 0, entries: entries('once-1') });
    expect(await registered('once')).toBe(0);
    const commit = { importId, chunks: 2, requestId: 'once' };
    const summaries = await Promise.all([one, two, two].map((client) => client.imports.commit(commit)));
    expect(summaries).toEqual(Array(3).fill({ ...summaries[0], committed: true, created: 2 }));
    expect((await one.imports.report({ reportId: summaries[0].reportId })).items.map(({ name }) => name)).toEqual([
      'once-1',
      'once-2',
    ]);
    await one.hosts.retire({ name: 'once-1', reason: 'gone' });
    expect(await two.imports.commit(commit)).toEqual(summaries[0]);
    expect(await registered('once')).toBe(2);
  });

  it('is refused if a chunk is missing, extra, changed, expired or staged by somebody else', async () => {
    const importId = randomUUID();
    const stage = (name: string) => one.imports.stage({ importId, chunk: 0, entries: entries(name) });
    await stage('part-1');
    await expect(stage('part-2')).rejects.toMatchObject({ code: 'Conflict' });
    await expect(one.imports.commit({ importId, chunks: 2 })).rejects.toThrow('chunk 1 of this import was not staged');
    await expect(one.imports.commit({ importId, chunks: 0 })).rejects.toThrow('chunk 0 was staged too');
    const { reportId } = await one.imports.commit({ importId, chunks: 1, dryRun: true });
    const other = await stack.as({ role: 'operator' });
    await expect(other.imports.commit({ importId, chunks: 1 })).rejects.toMatchObject({ code: 'FailedPrecondition' });
    await expect(other.imports.report({ reportId })).rejects.toMatchObject({ code: 'NotFound' });
    await stack.sql("update import_chunks set expires_at = now() - interval '1 second'");
    await expect(one.imports.commit({ importId, chunks: 1 })).rejects.toThrow('has expired');
    expect(await registered('part')).toBe(0);
  });

  it("resolves BMC names, and tells of each refusal in the error's report", async () => {
    stack.dns.set('bmc.example.com', ['192.0.2.1']);
    const importId = randomUUID();
    const hosts = ['192.0.2.1', 'bmc.example.com', 'gone.example.com'].map((address, n) => ({
      host: { name: `dns-${n}`, bmc: { address } },
    }));
    await one.imports.stage({ importId, chunk: 0, entries: hosts });
    const error = await two.imports.commit({ importId, chunks: 1 }).catch((refusal) => refusal);
    expect(error).toMatchObject({ code: 'Conflict', details: { committed: false, refused: 2 } });
    expect((await one.imports.report({ reportId: error.details.reportId })).items).toMatchObject([
      { action: 'created' },
      { code: 'Conflict', conflicts: [{ host: 'dns-0' }] },
      { code: 'Invalid', message: expect.stringContaining('does not resolve') },
    ]);
    expect(await registered('dns')).toBe(0);
  });

  it('does not store an address with a password', async () => {
    const host = { name: 'n1', bmc: { address: 'ipmi://root:secret@192.0.2.9' } };
    await expect(one.imports.stage({ importId: randomUUID(), chunk: 0, entries: [{ host }] })).rejects.toMatchObject({
      details: { field: 'entries.0.host.bmc.address' },
    });
  });
});

describe('an import of several messages', () => {
  it('leaves nothing if the command is killed half-way, and claims are served meanwhile', async () => {
    await one.tenants.apply({ name: 'a' });
    await one.hosts.register({ name: 'spare' });
    const lookups = vi.spyOn(stack.dns, 'get').mockReturnValue(new Promise(() => {}) as never);
    // The name holds up the second chunk, and the many after it leave time for the kill in any case.
    const input = fleetFile('cut', 1, 2000).replace(/(cut-700),[^,]*/, '$1,slow.example.com');
    const command = start('host import', { config, input });
    await expect.poll(() => lookups.mock.calls.length).toBeGreaterThan(0);
    await command.stop('SIGKILL');
    lookups.mockRestore();
    expect(await stack.sql("select from import_chunks where entries like '%cut-0%'")).toHaveLength(1);
    expect((await two.claims.create({ tenant: 'a', name: 'c' })).phase).toBe('Bound');
    expect(await registered('cut')).toBe(0);
  });

  it('leaves nothing if the broker is killed in the commit, and is finished by the next one', async () => {
    await Promise.all(stack.brokers.map((broker) => broker.close()));
    // The head row moves last, so by then every event of the import is written but not committed.
    await stack.sql(`
      create function stall() returns trigger language plpgsql as $$ begin perform pg_sleep(600); return new; end $$;
      create trigger stall before update on head for each row when (new.position > old.position + 1000) execute function stall()`);
    const doomed = start('serve', { env: stack.env });
    await expect
      .poll(() => stack.admin.ledger.status({}, { retry: false }), { timeout: 200_000, interval: 250 })
      .toBeDefined();
    const file = fleetFile('whole', 2, 1200, 'x'.repeat(2000));
    const result = hostledgerJson('host import --transport nats --request-timeout 200s', { config, input: file });
    const sleeping = "from pg_stat_activity where wait_event = 'PgSleep'";
    await expect.poll(() => stack.sql(`select ${sleeping}`), { timeout: 100_000, interval: 250 }).toHaveLength(1);
    await doomed.stop('SIGKILL');
    await stack.sql(`select pg_terminate_backend(pid) ${sleeping}`);
    await stack.sql('drop trigger stall on head');
    expect(await registered('whole')).toBe(0);
    expect(
      (await stack.sql("select sum(bytes)::int as bytes from import_chunks where entries like '%whole-%'"))[0].bytes,
    ).toBeGreaterThan(2 * 2 ** 20);
    await stack.addBroker();
    expect((await result).created).toHaveLength(1200);
    expect(await registered('whole')).toBe(1200);
  }, 400_000);
});
