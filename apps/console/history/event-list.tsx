import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { describeEvent } from '#client/http';
import type { AnyEvent, Input } from '#contracts';
import { useRead } from '../data/read.js';
import { useParams } from '../data/url.js';
import { number, withMoments } from '../ui/format.js';
import { Empty, Loaded } from '../ui/states.js';
import { PAGE_ROWS, Pager, Table } from '../ui/table.js';
import { Moment } from '../ui/time.js';

function EventItem({ event, names }: { event: AnyEvent; names: Record<string, string> }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <ChevronRight />
        {withMoments(describeEvent(event, names))}
      </summary>
      {open && <pre>{JSON.stringify(event, null, 2)}</pre>}
    </details>
  );
}

export function EventList({ filter }: { filter: Input<'events.list'> }): ReactNode {
  const [{ page }] = useParams();
  const query = useRead('events.list', { ...filter, newestFirst: true, page, limit: PAGE_ROWS });
  return (
    <Loaded query={query}>
      {({ items, next, names }) => (
        <>
          {items.length === 0 ? (
            <Empty title="No event matches" />
          ) : (
            <Table
              label="Events"
              rows={items}
              keyOf={({ position }) => position}
              columns={[
                { title: 'Position', kind: 'number', cell: ({ position }) => number(position) },
                { title: 'Time', cell: ({ at }) => <Moment time={at} /> },
                { title: 'Actor', cell: ({ actor }) => <span title={actor.role}>{actor.name}</span> },
                { title: 'What happened', kind: 'prose', cell: (event) => <EventItem event={event} names={names} /> },
                { title: 'Type', cell: ({ type }) => <span className="tag">{type}</span> },
              ]}
            />
          )}
          <Pager next={next} />
        </>
      )}
    </Loaded>
  );
}
