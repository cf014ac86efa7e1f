import type { Command } from 'commander';
import { requirements, templateFields, withTemplateFlags } from '../claims/template.js';
import { unset } from '../input/flags.js';
import { target } from '../input/values.js';
import { ID, keyValues, NAME, place } from '../output/cells.js';
import { defineResource } from './resource.js';

export function define(hostClass: Command): void {
  defineResource(hostClass, {
    kind: 'classes',
    sample: 'gpu',
    examples: ['hostledger class apply gpu --tenant platform --pool gpu --min-gpus 8 --shared'],
    columns: [
      { title: 'tenant', value: (one) => one.tenant },
      NAME,
      { title: 'shared', value: (one) => one.shared },
      { title: 'pool', value: (one) => one.pool },
      { title: 'lease', value: (one) => one.lease },
      { title: 'home', value: (one) => place(one.home) },
      ID,
      { title: 'parameters', value: (one) => keyValues(one.parameters), wide: true },
      { title: 'requires', value: requirements },
    ],
    withFlags: (apply) =>
      withTemplateFlags(apply)
        .option('--shared', 'Other tenants may use it')
        .option('--no-shared', 'They may not')
        .option('--home <cluster/namespace>', "Where it lives (default: the tenant's only namespace)", target)
        .option(...unset('selector, lease or minimum.gpus')),
    changes: (flags) => ({ ...templateFields(flags), shared: flags.shared, home: flags.home }),
  });
}
