import { chunksOf, insertInto } from '../database/statement.js';
import type { Projection } from './projection.js';

const LONGEST_RUN = 128;
const EVENTS_AT_ONCE = 4096;

const insert = insertInto<[subject: string, positions: number[]]>('event_links', {
  subject: ['uuid', ([subject]) => subject],
  last_position: ['bigint', ([, positions]) => positions.at(-1)],
  positions: ['bigint[]', ([, positions]) => `{${positions.join()}}`],
});

/** A batch has many events of one tenant or cluster, and a row for the run costs one index entry instead of many. */
export const links: Projection = {
  tables: {
    // Readers trust the first run that they find, so one that is empty, unsorted or inside another would hide events.
    event_links: `subject, unnest(coalesce(nullif(positions, '{}'), '{null}')) as position,
      last_position = positions[cardinality(positions)]
        and positions = array(select distinct p from unnest(positions) p order by p)
        and positions[1] > lag(last_position, 1, 0::bigint) over (partition by subject order by last_position) as in_order`,
  },
  *statements({ entries }) {
    for (const chunk of chunksOf(entries, EVENTS_AT_ONCE)) {
      const open = new Map<string, number[]>();
      const runs: [string, number[]][] = [];
      for (const { event, subjects } of chunk) {
        for (const subject of subjects) {
          let run = open.get(subject);
          if (!run || run.length === LONGEST_RUN) {
            open.set(subject, (run = []));
            runs.push([subject, run]);
          }
          run.push(event.position);
        }
      }
      yield* insert(runs);
    }
  },
};
