import { createRequire } from 'node:module';
import type { Command } from 'commander';
import { sharedOptions, withExamples } from './command/define.js';
import { defineLazily, load } from './command/lazy.js';
import { StrictCommand } from './command/strict-command.js';
import { commands } from './commands.js';
import { plainLines } from './output/text.js';

const usageOf = (command: Command): string =>
  [
    command.name(),
    ...command.registeredArguments.map((one) => (one.required ? `<${one.name()}>` : `[${one.name()}]`)),
  ].join(' ');

/** The commands have only their names and summaries until `load` is called on them. */
export function createProgram(): Command {
  const { version } = createRequire(import.meta.url)('#package') as { version: string };
  const program = new StrictCommand('hostledger')
    .description('Share one pool of physical servers among many tenants and Kubernetes clusters')
    .version(version, '-V, --version', 'Show the version')
    .helpOption('-h, --help', 'Show this help')
    .helpCommand(false)
    // Otherwise a value such as `--reason "-old disk"` would be taken for the program's own -o.
    .enablePositionalOptions()
    .exitOverride()
    .configureHelp({ subcommandTerm: usageOf })
    .configureOutput({ outputError: (text, write) => write(plainLines(text.replace(/^error:/, 'Error:'))) })
    .showHelpAfterError('Add --help for the flags and some examples.')
    .hook('preSubcommand', ({ args }, command) => load(command, args[1]));
  for (const option of sharedOptions()) program.addOption(option);
  for (const [name, { summary, group, alias, modules }] of Object.entries(commands)) {
    const command = program.command(name).description(summary).helpGroup(group).helpCommand(false);
    if (alias) command.alias(alias);
    defineLazily(command, modules);
  }
  return withExamples(program, [
    'hostledger dev',
    'hostledger claim create train --tenant team-a --count 3 -l rack=r1 --wait',
    'hostledger history claim train --tenant team-a',
  ]);
}
