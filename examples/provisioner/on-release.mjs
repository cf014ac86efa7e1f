#!/usr/bin/env node
import { bootInto, readTask } from './site.mjs';

const { host } = await readTask();
const evidence = bootInto(host, 'wipe');

console.log(JSON.stringify({ method: 'netboot-wipe', evidence }));
