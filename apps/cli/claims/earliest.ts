import type { Command } from 'commander';
import { verb } from '../command/define.js';
import { online } from '../command/session.js';
import { checked, readDocument } from '../input/document.js';
import { age } from '../output/text.js';
import { newRequest, type RequestFlags, withDemandFlags, withTargetFlags } from './request-flags.js';

export function define(claim: Command): void {
  withTargetFlags(
    withDemandFlags(
      verb(claim, 'earliest', 'Find the earliest start at which a booking would fit, from --start or from now', [
        'hostledger claim earliest -c 16 --together rack --lease 4d',
      ]),
    ),
  ).action(
    online(async ({ client, print }, flags: RequestFlags) => {
      const input = await checked('claims.earliest', newRequest(await readDocument(flags.file), flags));
      const found = await client.claims.earliest(input);
      const distance = Date.parse(found.startAt) > Date.now() ? `in ${age(found.startAt)}` : 'now';
      // With its milliseconds: a rounded time, copied into --start, might not fit.
      await print.result(found, { lines: [`The earliest start is ${found.startAt} (${distance})`] });
    }),
  );
}
