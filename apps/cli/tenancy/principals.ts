import type { Command } from 'commander';
import type { Input } from '#client';
import type { Principal, Role } from '#contracts';
import { verb } from '../command/define.js';
import { listVerb, type Paging, printList } from '../command/paging.js';
import { online } from '../command/session.js';
import { UsageError } from '../errors.js';
import { REASON, ROLE } from '../input/flags.js';
import { futureTime } from '../input/times.js';
import { list, refOf } from '../input/values.js';
import { ID, NAME } from '../output/cells.js';
import { toJson } from '../output/formats.js';
import { write } from '../output/print.js';
import { note } from '../output/progress.js';
import type { Column } from '../output/table.js';
import { saveConfig } from './config-file.js';

function statusOf({ revokedAt, barredAt, expiresAt }: Principal): string {
  if (barredAt) return 'Barred';
  if (revokedAt) return 'Revoked';
  return expiresAt && Date.parse(expiresAt) <= Date.now() ? 'Expired' : 'Live';
}

const columns: Column<Principal>[] = [
  NAME,
  { title: 'role', value: (one) => one.role },
  { title: 'scope', value: (one) => one.tenant ?? one.cluster ?? one.pools?.join(',') },
  { title: 'status', value: statusOf },
  { title: 'expires', value: (one) => one.expiresAt },
  { title: 'created', value: (one) => one.createdAt, wide: true },
  ID,
  { title: 'signed in as', value: ({ identity }) => identity?.email ?? identity?.subject },
  { title: 'issuer', value: (one) => one.identity?.issuer, wide: true },
];

const standing = ({ identity, barredAt }: Principal): string[] =>
  identity ? [`${identity.email ?? identity.subject} ${barredAt ? 'can no longer' : 'can'} sign in, in any role`] : [];

type CreateFlags = { role: Role; tenant?: string; cluster?: string; pool?: string[]; expires?: string; save?: string };

/** Two people can have had one address, so it is never taken for either. */
function principalRef(name: string): ReturnType<typeof refOf> {
  if (!name.includes('@')) return refOf(name);
  throw new UsageError(
    `give a principal's name, not an address; find those of ${name} with: hostledger principal list`,
  );
}

export function define(principal: Command): void {
  verb(principal, 'create <name>', 'Make a credential, and print its client config, once', [
    'hostledger principal create team-a-ci --role tenant --tenant team-a --save team-a.json',
    'hostledger principal create prod-agent --role agent --cluster prod --expires 365d',
  ])
    .requiredOption(...ROLE)
    .option('-t, --tenant <name>', 'For the role tenant')
    .option('--cluster <name>', 'For the role agent')
    .option('--pool <name>', 'For the role provisioner; repeat for more', list)
    .option('--expires <time>', 'When it ends: a span such as 90d, or a date as YYYY-MM-DD', futureTime)
    .option('--save <file>', 'Write the config to a new file that only you can read, instead of printing it')
    .action(
      online(async ({ client, print }, name: string, { pool, expires, save, ...flags }: CreateFlags) => {
        const create = async (): Promise<Principal> => {
          const config = await client.principals.create({ ...flags, name, pools: pool, expiresAt: expires });
          if (config.token ?? config.natsCreds) return config;
          throw new Error(`${name} was made, but the reply with its secret was lost; revoke it, and make another`);
        };
        if (save !== undefined) {
          await saveConfig(save, (keep) => create().then(keep));
          return note(`The config of ${name} is in ${save}. Use it with --config or HOSTLEDGER_CONFIG.`);
        }
        const config = await create();
        if (!print.isForPeople) return print.result(config);
        await write(toJson(config));
        note('Keep this config: its secrets are shown only once.');
      }),
    );

  listVerb(principal, 'List principals, revoked ones too', ['hostledger principal list']).action(
    online((session, paging: Paging) => printList(session, 'principals.list', paging, columns, 'There is none.')),
  );

  verb(principal, 'self', 'Show who your config says you are', ['hostledger principal self']).action(
    online(async ({ client, print }) => {
      const self = await client.principals.self();
      await print.result(self, { rows: [self], columns });
    }),
  );

  verb(principal, 'revoke <name>', 'Revoke a credential on every replica at once, and bar whoever signed in as it', [
    'hostledger principal revoke team-a-ci --reason "replaced by team-a-ci-2"',
  ])
    .option(...REASON)
    .action(
      online(async ({ client, print }, name: string, flags: Input<'principals.revoke'>) => {
        const revoked = await client.principals.revoke({ ...flags, ...principalRef(name) });
        const lines = [`Principal ${revoked.name} is revoked`, ...standing(revoked)];
        await print.result(revoked, { rows: [revoked], columns, lines });
      }),
    );

  verb(principal, 'restore <name>', 'Let a person or a workload that was revoked sign in again', [
    'hostledger principal restore dana-3f9a1c27b0e4 --reason "the laptop was found"',
  ])
    .option(...REASON)
    .action(
      online(async ({ client, print }, name: string, flags: Input<'principals.restore'>) => {
        const restored = await client.principals.restore({ ...flags, ...principalRef(name) });
        await print.result(restored, { rows: [restored], columns, lines: standing(restored) });
      }),
    );
}
