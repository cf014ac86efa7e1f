import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { useRead } from '../data/read.js';
import { withParams } from '../data/url.js';
import { useSession } from '../session/session.js';
import { Page } from '../ui/layout.js';
import { Loaded } from '../ui/states.js';
import { UseOverTime } from '../usage/use-over-time.js';
import { CapacityCard } from './capacity.js';
import { FleetMap } from './map.js';
import { Summary } from './summary.js';

function FindHost(): ReactNode {
  const [, navigate] = useLocation();
  const [search, setSearch] = useState('');
  return (
    <form
      className="find"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        navigate(withParams('/hosts', { search }));
      }}
    >
      <Search />
      <input
        type="search"
        aria-label="Find a host"
        placeholder="Find a host by name, label or address"
        spellCheck={false}
        onChange={(event) => setSearch(event.target.value)}
      />
    </form>
  );
}

export function FleetPage(): ReactNode {
  const { tenant } = useSession().self;
  const status = useRead('fleet.status', {});
  return (
    <Page
      title="Fleet"
      lead={tenant ? `What ${tenant} holds, and what it can get.` : 'Every pool, and who holds what.'}
      actions={<FindHost />}
    >
      <Loaded query={status}>
        {(data) => (
          <>
            <Summary status={data} />
            <div className="columns">
              <CapacityCard pools={data.pools} />
              <UseOverTime />
            </div>
            <FleetMap />
          </>
        )}
      </Loaded>
    </Page>
  );
}
