import type { Command } from 'commander';
import { verb } from '../command/define.js';
import { online } from '../command/session.js';
import { checked, readDocument } from '../input/document.js';
import { nameOf, overlay } from '../input/fields.js';
import { newRequest, type RequestFlags, withRequestFlags, withTargetFlags } from './request-flags.js';
import { printOrWait } from './wait.js';

export function define(claim: Command): void {
  withTargetFlags(
    withRequestFlags(
      verb(claim, 'create [name]', 'Ask for hosts, all or none', [
        'hostledger claim create web --count 3 -l rack=r1 --wait',
        'hostledger claim create etcd --count 3 --spread rack --lease 7d --dry-run',
        'hostledger claim create train --tenant team-a --pool gpu --min-gpus 8 --now',
        'hostledger claim create train -c 16 --together rack --start "tomorrow 09:00 +01:00" --lease 4d',
        'hostledger claim create sweep -c 20 --pool gpu --preemptible',
      ]),
    ),
  )
    .option('--request-id <id>', 'A repeat under the same id makes no second claim')
    .action(
      online(async (session, name: string | undefined, flags: RequestFlags) => {
        const file = await readDocument(flags.file);
        const fields = overlay(newRequest(file, flags), { name: nameOf(name, file), requestId: flags.requestId });
        const input = await checked('claims.create', fields);
        await printOrWait(session, await session.client.claims.create(input), 'Ready', flags);
      }),
    );
}
