import { type Command, InvalidArgumentError } from 'commander';
import type { Template } from '#contracts';
import { FILE_FLAG } from '../input/document.js';
import type { Fields } from '../input/fields.js';
import { SELECTOR } from '../input/flags.js';
import { integer, pairs } from '../input/values.js';
import { keyValues, selectorText } from '../output/cells.js';

function spread(text: string): Template['spread'] {
  const [, label, most = '1'] = /^([^=]+)(?:=(\d+))?$/.exec(text) ?? [];
  if (label === undefined) throw new InvalidArgumentError('It must be LABEL or LABEL=N.');
  return { label, maxPerValue: Number(most) };
}

/** Adds the flags that classes and claims share. */
export const withTemplateFlags = (command: Command): Command =>
  command
    .option(...FILE_FLAG)
    .option('--pool <name>', 'The pool to draw on')
    .option(...SELECTOR)
    .option('--arch <name>', 'Only this architecture, such as aarch64')
    .option('--min-cpus <n>', 'At least this many CPUs', integer)
    .option('--min-memory-mib <n>', 'At least this much memory', integer)
    .option('--min-disk-gib <n>', 'At least this much disk space', integer)
    .option('--min-gpus <n>', 'At least this many GPUs', integer)
    .option('--spread <label[=n]>', 'At most one host, or n, for each value of the label', spread)
    .option('--together <label>', 'All hosts on one value of the label')
    .option('--lease <duration>', 'How long the hosts are held, from binding, such as 90m or 7d')
    .option('--parameter <key=value>', 'For the provisioner, and not secret; repeat for more', pairs);

export const templateFields = (flags: Fields): Fields => ({
  pool: flags.pool,
  selector: flags.selector,
  minimum: {
    arch: flags.arch,
    cpus: flags.minCpus,
    memoryMiB: flags.minMemoryMib,
    diskGiB: flags.minDiskGib,
    gpus: flags.minGpus,
  },
  spread: flags.spread,
  together: { label: flags.together },
  lease: flags.lease,
  parameters: flags.parameter,
});

/** Which hosts it asks for, in one line. */
export function requirements({ selector, minimum, spread, together }: Template): string {
  return [
    selectorText(selector),
    minimum && `at least ${keyValues(minimum)}`,
    spread && `at most ${spread.maxPerValue} per ${spread.label}`,
    together && `all on one ${together.label}`,
  ]
    .filter(Boolean)
    .join('; ');
}
