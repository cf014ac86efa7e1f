#!/usr/bin/env node
import { run } from './run.js';

// A reader that closes the pipe early, such as `head`, is not a failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.stderr.write(`Error: cannot write the output: ${error.message}\n`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : 1);
});
// A closed terminal must not stop a server from shutting down cleanly.
process.stderr.on('error', () => undefined);

await run(process.argv.slice(2));
