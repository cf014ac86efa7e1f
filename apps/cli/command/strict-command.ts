import { Command, type Option } from 'commander';
import { isRepeatable } from '../input/values.js';

interface Given {
  option: Option;
  value: string | undefined;
}

function contradiction(earlier: Given, { option, value }: Given): string | undefined {
  if (earlier.option.negate !== option.negate) return `${option.long} contradicts ${earlier.option.long}`;
  if (earlier.value === value || isRepeatable(option.parseArg)) return undefined;
  return `${option.long} is given twice, as ${earlier.value} and as ${value}; give it once`;
}

/** Refuses a command line that gives one flag two values, of which commander would keep the last in silence. */
export class StrictCommand extends Command {
  /** `given` is shared with the subcommands, since some flags can stand before or after a command's name. */
  constructor(
    name?: string,
    private readonly given = new Map<string, Given>(),
  ) {
    super(name);
  }

  override createCommand(name?: string): Command {
    return new StrictCommand(name, this.given);
  }

  override addOption(option: Option): this {
    this.on(`option:${option.name()}`, (value: string | undefined) => {
      const earlier = this.given.get(option.attributeName());
      const problem = earlier && contradiction(earlier, { option, value });
      if (problem) this.error(`error: ${problem}`);
      this.given.set(option.attributeName(), { option, value });
    });
    return super.addOption(option);
  }
}
