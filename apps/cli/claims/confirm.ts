import type { Claim } from '#contracts';
import { confirm, someNames } from '../command/confirm.js';

/** Asks before a claim gives up more than one host. */
export async function confirmLoss(
  { tenant, name }: Claim,
  hosts: readonly { name: string }[],
  [verb, fate] = ['releases', 'which may then be wiped'],
): Promise<void> {
  if (hosts.length < 2) return;
  await confirm([
    `This ${verb} ${hosts.length} hosts of claim ${tenant}/${name}, ${fate}:`,
    someNames(hosts.map((host) => host.name)),
  ]);
}
