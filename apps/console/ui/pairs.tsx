import type { ReactNode } from 'react';

const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** Keys with values, such as labels. Nothing when there are none, so that Facts leaves them out. */
export function pairs(record: Readonly<Record<string, unknown>> = {}, most = Infinity): ReactNode {
  const entries = Object.entries(record);
  if (entries.length === 0) return null;
  return (
    <span className="chips">
      {entries.slice(0, most).map(([key, value]) => (
        <span key={key} className="chip">
          <span className="muted">{key}=</span>
          {textOf(value)}
        </span>
      ))}
      {entries.length > most && <small>+{entries.length - most}</small>}
    </span>
  );
}
