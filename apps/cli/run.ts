import { CommanderError } from 'commander';
import { UsageError } from './errors.js';
import { plainLines } from './output/text.js';
import { createProgram } from './program.js';

/** Runs one command line. The exit status is 0, 1 for a refusal or a failure, and 2 for wrong usage. */
export async function run(words: string[]): Promise<void> {
  const asksForHelp = words.length === 0 || words[0] === 'help';
  try {
    await createProgram().parseAsync(asksForHelp ? [...words.slice(1), '--help'] : words, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else {
      process.stderr.write(`${plainLines(describe(error))}\n`);
      process.exitCode = error instanceof UsageError ? 2 : 1;
    }
  }
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return `Error: ${String(error)}`;
  if (error instanceof TypeError || error instanceof ReferenceError) return `Error: ${error.stack}`;
  // Compared by name, because importing the class would load every schema, even for `--help`.
  if (error.name !== 'HostledgerError') return `Error: ${error.message || String(error.cause ?? error)}`;
  const { code, details } = error as Error & { code: string; details: Record<string, unknown> };
  const warning = details.requestId ? '\nThe change may have been made all the same: look before you repeat it.' : '';
  return `Error: ${error.message} (${code})${warning}`;
}
