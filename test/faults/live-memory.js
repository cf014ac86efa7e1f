// Loaded before a broker, to log what it really holds: resident memory mostly shows when garbage was last collected.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

setInterval(() => {
  collect();
  const { heapUsed, external } = process.memoryUsage();
  console.log(`live ${Date.now()} ${heapUsed + external}`);
}, 2500).unref();
