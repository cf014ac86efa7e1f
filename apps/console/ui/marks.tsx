import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ClaimPhase, HostState, type StateCounts } from '#contracts';
import { number } from './format.js';

/** A share of a whole. Its look is a class in marks.css, which pairs every colour with a pattern. */
export interface Part {
  name: string;
  look: string;
  count: number;
}

export const stateLook = (state: HostState): string => `is-${state.toLowerCase()}`;

const STATE_ORDER: HostState[] = [...HostState.exclude(['Available']).options, 'Available'];

export const stateParts = (counts: StateCounts): Part[] =>
  STATE_ORDER.map((state) => ({ name: state, look: stateLook(state), count: counts[state] ?? 0 })).filter(
    ({ count }) => count > 0,
  );

export const partsText = (parts: Part[]): string =>
  parts.map(({ name, count }) => `${number(count)} ${name}`).join(', ');

export function Marked({ look, children }: { look: string; children: ReactNode }): ReactNode {
  return (
    <span className="marked">
      <i className={`mark ${look}`} />
      {children}
    </span>
  );
}

export function State({ state }: { state: HostState }): ReactNode {
  return <Marked look={stateLook(state)}>{state}</Marked>;
}

const phaseLooks: Record<ClaimPhase, string> = {
  Pending: 'is-pending',
  Bound: stateLook('Bound'),
  Releasing: stateLook('Releasing'),
  Released: stateLook('Retired'),
};

export function Phase({ phase }: { phase: ClaimPhase }): ReactNode {
  return <Marked look={phaseLooks[phase]}>{phase}</Marked>;
}

export function MaintenanceTag(): ReactNode {
  return (
    <span className="tag warning">
      <Wrench />
      Maintenance
    </span>
  );
}

export function Meter({ parts }: { parts: Part[] }): ReactNode {
  return (
    <div className="meter" role="img" aria-label={partsText(parts) || 'No hosts'}>
      {parts
        .filter(({ count }) => count > 0)
        .map(({ name, look, count }) => (
          <i key={name} className={look} style={{ flexGrow: count }} title={`${number(count)} ${name}`} />
        ))}
    </div>
  );
}

export function Legend({ parts }: { parts: { name: string; look: string; count?: number }[] }): ReactNode {
  return (
    <ul className="legend">
      {parts.map(({ name, look, count }) => (
        <li key={name}>
          <Marked look={look}>
            {count !== undefined && <b>{number(count)}</b>} {name}
          </Marked>
        </li>
      ))}
    </ul>
  );
}
