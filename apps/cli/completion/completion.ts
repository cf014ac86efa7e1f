import { Argument, type Command, Option } from 'commander';
import { withExamples } from '../command/define.js';
import { UsageError } from '../errors.js';
import { write, writeLines } from '../output/print.js';
import { completionsFor } from './candidates.js';
import { scripts } from './scripts.js';

const shells = Object.keys(scripts);
const isShell = (word: string | undefined): word is keyof typeof scripts => shells.includes(word ?? '');

export function define(completion: Command): void {
  withExamples(completion, [
    'source <(hostledger completion bash)   # in ~/.bashrc',
    'source <(hostledger completion zsh)    # in ~/.zshrc, after compinit',
    'hostledger completion fish > ~/.config/fish/completions/hostledger.fish',
  ])
    .addArgument(Object.assign(new Argument('[shell]', 'Your shell'), { argChoices: shells }))
    .addOption(new Option('--next').hideHelp())
    .allowExcessArguments()
    .action(async (shell: string | undefined, { next }: { next?: true }) => {
      if (next) {
        const candidates = await completionsFor(completion.parent ?? completion, completion.args);
        process.exitCode = candidates.length > 0 ? 0 : 1;
        return writeLines(candidates);
      }
      if (!isShell(shell)) throw new UsageError(`name a shell: ${shells.join(', ')}`);
      await write(scripts[shell]);
    });
}
