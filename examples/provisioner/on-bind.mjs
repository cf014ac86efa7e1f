#!/usr/bin/env node
import { bootInto, fail, readTask } from './site.mjs';

const IMAGES = ['debian-13', 'ubuntu-24.04'];

const { host, parameters = {} } = await readTask();
// A tenant wrote the parameters: choose from a list, and pass the rest on as data only.
const { image = IMAGES[0], sshKey } = parameters;
if (!IMAGES.includes(image)) fail(`the image must be one of ${IMAGES.join(', ')}`);

const cloudConfig = { hostname: host.name, ssh_authorized_keys: sshKey ? [String(sshKey)] : [] };
const address = bootInto(host, image, {
  'user-data': `#cloud-config\n${JSON.stringify(cloudConfig)}\n`,
  'meta-data': `instance-id: ${host.bindingId}\n`,
});

console.log(JSON.stringify({ address, image }));
