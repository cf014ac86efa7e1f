import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { number } from './format.js';
import { Legend, type Part, partsText } from './marks.js';

export interface Bar {
  /** Short, for the axis. */
  tick: string;
  title: string;
  parts: Part[];
}

const TICKS = 7;
const LINES = [4, 3, 2, 1, 0];

const totalOf = ({ parts }: Bar): number => parts.reduce((sum, { count }) => sum + count, 0);

/** The smallest round step such that four steps reach `most`. */
function stepFor(most: number): number {
  const least = Math.max(most / 4, 0.1);
  const power = 10 ** Math.floor(Math.log10(least));
  const factors = power >= 10 ? [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8] : [1, 2, 3, 4, 5, 6, 8];
  return power * (factors.find((factor) => factor * power >= least) ?? 10);
}

/** Stacked bars. The pointer or the arrow keys pick one, and its figures show. */
export function Chart({ label, bars, unit }: { label: string; bars: Bar[]; unit: string }): ReactNode {
  const [picked, setPicked] = useState<number>();
  const step = stepFor(Math.max(...bars.map(totalOf)));
  const last = bars.length - 1;
  const index = Math.min(picked ?? last, last);
  const bar = bars[index];
  if (!bar) return null;
  const every = Math.ceil(bars.length / TICKS);

  const move = (event: KeyboardEvent): void => {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    setPicked(Math.max(0, Math.min(last, to)));
  };

  return (
    <div className="chart">
      <div className="chart-scale" aria-hidden>
        {LINES.map((line) => (
          <span key={line}>{number(line * step)}</span>
        ))}
      </div>
      <div
        className="chart-plot"
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={index}
        aria-valuetext={`${bar.title}: ${number(totalOf(bar))} ${unit}. ${partsText(bar.parts)}`}
        onKeyDown={move}
        onFocus={() => setPicked(index)}
        onBlur={() => setPicked(undefined)}
        onPointerLeave={() => setPicked(undefined)}
      >
        {bars.map(({ title, tick, parts }, at) => (
          <div key={title} className={at === picked ? 'bar picked' : 'bar'} onPointerEnter={() => setPicked(at)}>
            {parts.map(({ name, look, count }) => (
              <i key={name} className={look} style={{ height: `${(25 * count) / step}%` }} />
            ))}
            {at % every === Math.floor(every / 2) && <span className="tick">{tick}</span>}
          </div>
        ))}
        {picked !== undefined && (
          <div className={`chart-tip ${index > last / 2 ? 'left' : 'right'}`}>
            <span className="muted">{bar.title}</span>
            <strong>
              {number(totalOf(bar))} {unit}
            </strong>
            <Legend parts={bar.parts.toReversed()} />
          </div>
        )}
      </div>
    </div>
  );
}
