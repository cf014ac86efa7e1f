import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Host, HostGroup } from '#contracts';
import { hostPath, withParams } from '../data/url.js';
import { number } from '../ui/format.js';
import { Meter, partsText } from '../ui/marks.js';
import type { ColorScheme } from './color-scheme.js';

interface GroupProps {
  label: string;
  pool: string | undefined;
  group: HostGroup;
  /** Without the hosts, the group is drawn as one bar. */
  hosts: Host[] | undefined;
  colors: ColorScheme;
}

const captionOf = ({ name, state, claim, maintenance }: Host): string =>
  [name, state, claim && `${claim.tenant}/${claim.name}`, maintenance && 'in maintenance'].filter(Boolean).join(' · ');

/** The keyboard stops at the group, which leads to its hosts in the table; the pointer can also pick one host. */
export function MapGroup({ label, pool, group, hosts, colors }: GroupProps): ReactNode {
  const { value, total } = group;
  const search = value === undefined ? `!${label}` : `${label}=${value}`;
  const parts = colors.partsOf(group);
  return (
    <li>
      <div className="spread">
        <Link href={withParams('/hosts', { search, pool })}>{value === undefined ? `no ${label}` : value || '""'}</Link>
        <small>{number(total)}</small>
      </div>
      {hosts && <span className="unseen">{partsText(parts)}</span>}
      {hosts ? (
        <div className="cells" aria-hidden>
          {hosts.map((host) => (
            <Link
              key={host.id}
              href={hostPath(host.id)}
              className={`cell ${colors.lookOf(host)}${host.maintenance ? ' in-maintenance' : ''}`}
              title={captionOf(host)}
              tabIndex={-1}
            />
          ))}
        </div>
      ) : (
        <Meter parts={parts} />
      )}
    </li>
  );
}
