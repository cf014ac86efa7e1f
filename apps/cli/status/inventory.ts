import type { Command } from 'commander';
import type { HardwareCounts, LabelCounts } from '#contracts';
import { verb } from '../command/define.js';
import { noteMore, type Paging, readPages, withPaging } from '../command/paging.js';
import { online } from '../command/session.js';
import { refOf } from '../input/values.js';
import { section } from '../output/cells.js';
import type { Column } from '../output/table.js';
import { counted } from '../output/text.js';

type LabelRow = LabelCounts['values'][number] & { label: string };

const countColumns: Column<{ hosts: number; free: number }>[] = [
  { title: 'hosts', value: ({ hosts }) => hosts },
  { title: 'free', value: ({ free }) => free },
];

const labelColumns: Column<LabelRow>[] = [
  { title: 'label', value: ({ label }) => label },
  { title: 'value', value: ({ value }) => value },
  ...countColumns,
];

const hardwareColumns: Column<HardwareCounts>[] = [
  { title: 'arch', value: ({ hardware }) => hardware.arch },
  { title: 'cpus', value: ({ hardware }) => hardware.cpus },
  { title: 'memory mib', value: ({ hardware }) => hardware.memoryMiB },
  { title: 'disk gib', value: ({ hardware }) => hardware.diskGiB },
  { title: 'gpus', value: ({ hardware }) => hardware.gpus },
  ...countColumns,
];

const leftOut = (all: number, shown: number, thing: string): string[] =>
  all > shown ? [`and ${counted(all - shown, `more ${thing}`)}`] : [];

export function define(pool: Command): void {
  withPaging(
    verb(pool, 'inventory <name>', "Count a pool's hosts by label and by hardware: what a claim can select on", [
      'hostledger pool inventory gpu',
    ]),
  ).action(
    online(async ({ client, print }, name: string, flags: Paging) => {
      const inventory = await readPages(client, 'pools.inventory', { ...flags, ...refOf(name) });
      const { items, hardware, hardwareCount, hosts } = inventory;
      const rows = items.flatMap(({ label, values }) => values.map((counts) => ({ label, ...counts })));
      const kinds = [...print.table(hardware, hardwareColumns), ...leftOut(hardwareCount, hardware.length, 'kind')];
      const labels = [
        ...print.table(rows, labelColumns),
        ...items.flatMap(({ label, values, valueCount }) => leftOut(valueCount, values.length, `${label} value`)),
      ];
      await print.result(inventory, {
        rows,
        columns: labelColumns,
        lines: [
          `Pool ${inventory.pool} has ${counted(hosts, 'host')}`,
          ...(hosts > 0 ? section('Hardware', kinds) : []),
          ...(rows.length > 0 ? section('Labels', labels) : []),
        ],
      });
      noteMore(print, inventory);
    }),
  );
}
