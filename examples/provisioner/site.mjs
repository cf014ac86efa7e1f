// The part that is a site's own: how one of its machines is made to boot from the network.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

const { NETBOOT_DIR: dir, NETBOOT_RUN: runner } = process.env;

export function fail(message) {
  // The last line on standard error becomes the reason of the quarantine.
  console.error(message);
  process.exit(1);
}

/** `{ action, host, parameters }`, as `hostledger provisioner` sends it. */
export const readTask = () => json(process.stdin);

/** Boots the host once into an image, and gives what the runner printed when the image had done its work. */
export function bootInto(host, image, files = {}) {
  if (!dir || !runner) fail('set NETBOOT_DIR and NETBOOT_RUN');
  if (!host.bootMACAddress) fail(`${host.name} has no boot MAC`);
  // iPXE asks for /${mac:hexhyp}/boot.ipxe.
  const folder = join(dir, host.bootMACAddress.replaceAll(':', '-'));
  const script = `#!ipxe\nset seed \${cwduri}\nchain ../images/${image}/boot.ipxe\n`;
  mkdirSync(folder, { recursive: true });
  try {
    for (const [name, text] of Object.entries({ ...files, 'boot.ipxe': script }))
      writeFileSync(join(folder, name), text);
    const options = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] };
    return execFileSync(runner, [host.name, host.bmc?.address ?? '', image], options).trim();
  } finally {
    // Left in place, the script would install or wipe again at the next reboot.
    rmSync(folder, { recursive: true });
  }
}
