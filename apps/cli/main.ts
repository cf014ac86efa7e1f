#!/usr/bin/env node
import { run } from './run.js';

// A reader that has had enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.stderr.write(`Error: cannot write the output: ${error.message}\n`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : 1);
});
// Nor may a closed terminal keep a server from stopping in good order.
process.stderr.on('error', () => undefined);

await run(process.argv.slice(2));
