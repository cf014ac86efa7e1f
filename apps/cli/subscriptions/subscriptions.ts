import { type Command, Option } from 'commander';
import type { Subscription, SubscriptionFormat } from '#contracts';
import { verb } from '../command/define.js';
import { listVerb, type Paging, printList } from '../command/paging.js';
import { online, type Session } from '../command/session.js';
import { unlessNotFound } from '../errors.js';
import { readSecret } from '../input/files.js';
import { DRY_RUN, IF_VERSION, OF_TENANT, type Versioned } from '../input/flags.js';
import { list, oneOf, refOf } from '../input/values.js';
import { details, ID, NAME, someOf, when } from '../output/cells.js';
import { note } from '../output/progress.js';
import type { Column } from '../output/table.js';

const FORMATS: SubscriptionFormat[] = ['cloudevents', 'slack'];
const OWNER = ['-t, --tenant <name>', "Whose it is; a tenant's own config needs none, nor does one of staff"] as const;

const columns: Column<Subscription>[] = [
  { title: 'tenant', value: (one) => one.tenant },
  NAME,
  { title: 'format', value: (one) => one.format },
  { title: 'types', value: (one) => (one.types ? someOf(one.types) : 'default') },
  { title: 'health', value: (one) => one.health.state },
  { title: 'last delivery', value: (one) => one.health.lastDeliveredAt },
  { title: 'url set by', value: (one) => one.urlSetBy, wide: true },
  ID,
  { title: 'problem', value: (one) => one.health.message },
];

const linesOf = ({ name, tenant, format, types, urlSetBy, health }: Subscription): string[] =>
  details([
    ['Name', name],
    ['Tenant', tenant],
    ['Format', format],
    ['Types', types?.join(', ') ?? 'those that need a person'],
    ['URL set by', urlSetBy],
    ['Health', health.state],
    ['Since', when(health.since)],
    ['Problem', health.message],
    ['Failed attempts', health.failures || undefined],
    ['Next attempt', when(health.nextAttemptAt)],
    ['Last delivery', when(health.lastDeliveredAt)],
  ]);

interface ApplyFlags extends Versioned {
  tenant?: string;
  url?: string;
  urlFile?: string;
  format?: SubscriptionFormat;
  type?: string[];
  defaultTypes?: true;
  rotateSecret?: true;
  dryRun?: true;
}

/** Flags change what they name, and the rest stays. */
async function apply({ client, print }: Session, name: string, flags: ApplyFlags): Promise<void> {
  const { urlFile, type, defaultTypes, ...given } = flags;
  const url = urlFile === undefined ? given.url : await readSecret(urlFile);
  const current = await client.subscriptions.get({ name, tenant: given.tenant }).catch(unlessNotFound);
  const applied = await client.subscriptions.apply({
    ...given,
    name,
    url,
    format: given.format ?? current?.format,
    types: defaultTypes ? undefined : (type ?? current?.types),
    ifVersion: given.ifVersion ?? current?.version ?? 0,
  });
  const outcome = !current ? 'created' : current.version === applied.version ? 'unchanged' : 'changed';
  const lines = [`Subscription ${name} ${given.dryRun ? 'would be' : 'is'} ${outcome}`];
  const hasSecret = applied.secret !== undefined && applied.format !== 'slack';
  if (hasSecret) lines.push(`Secret: ${applied.secret}`);
  const secret = { title: 'secret', value: () => applied.secret };
  await print.result(applied, { rows: [applied], columns: [...columns, secret], lines });
  if (hasSecret) note('Keep the secret: it verifies the signatures, and is shown only once.');
  else if (applied.secret === undefined && !given.dryRun && (!current || given.rotateSecret))
    note('The reply with the secret was lost; get a new one with --rotate-secret.');
}

export function define(subscription: Command): void {
  verb(subscription, 'apply <name>', 'Have events sent to a URL, or change a subscription and switch it on again', [
    'hostledger subscription apply team-chat --tenant team-a --format slack --url-file slack-url.txt',
    'hostledger subscription apply cmdb --url https://cmdb.example.com/hooks --type ClaimBound,ClaimReleased',
  ])
    .option(...OWNER)
    .option('--url <url>', 'Where to send them; it is never shown again')
    .addOption(
      new Option('--url-file <file>', 'Read the URL from a file, or with - from standard input').conflicts('url'),
    )
    .option('--format <format>', 'cloudevents (the default) or slack', oneOf(FORMATS))
    .option(
      '--type <type>',
      "A type of event, or '*' for all; repeat for more (default: those that need a person)",
      list,
    )
    .addOption(new Option('--default-types', 'Go back to the events that need a person').conflicts('type'))
    .option('--rotate-secret', 'Sign with a new secret from now on, and print it')
    .option(...DRY_RUN)
    .option(...IF_VERSION)
    .action(online(apply));

  listVerb(subscription, 'List subscriptions and their health', ['hostledger subscription list'])
    .option(...OF_TENANT)
    .action(
      online((session, filter: Paging) => printList(session, 'subscriptions.list', filter, columns, 'There is none.')),
    );

  verb(subscription, 'get <name>', 'Show a subscription and its health', ['hostledger subscription get cmdb'])
    .option(...OWNER)
    .action(
      online(async ({ client, print }, name: string, flags: object) => {
        const found = await client.subscriptions.get({ ...flags, ...refOf(name) });
        await print.result(found, { rows: [found], columns, lines: linesOf(found) });
      }),
    );

  verb(subscription, 'test <name>', 'Send a test notification now', ['hostledger subscription test cmdb'])
    .option(...OWNER)
    .action(
      online(async ({ client, print }, name: string, flags: object) => {
        const test = await client.subscriptions.test({ ...flags, ...refOf(name) });
        const lines = test.delivered ? [`The receiver answered ${test.status} in ${test.durationMs} ms`] : [];
        await print.result(test, { lines });
        if (!test.delivered) throw new Error(`the test was not delivered: ${test.error}`);
      }),
    );

  verb(subscription, 'delete <name>', 'Delete a subscription, and forget its URL', [
    'hostledger subscription delete cmdb',
  ])
    .option(...OWNER)
    .option(...IF_VERSION)
    .action(
      online(async ({ client, print }, name: string, flags: Versioned) => {
        const deleted = await client.subscriptions.delete({ ...flags, ...refOf(name) });
        await print.result(deleted, { rows: [deleted], columns, lines: [`Subscription ${deleted.name} is deleted`] });
      }),
    );
}
