import { type ReactNode, useEffect, useState } from 'react';
import type { Claim } from '#contracts';
import { messageOf } from '../data/errors.js';
import { useRead } from '../data/read.js';
import { TYPING_MS } from '../ui/filters.js';
import { counted, moment, number, withMoments } from '../ui/format.js';
import { Loading, Notice } from '../ui/states.js';
import { type Draft, requestOf } from './draft.js';
import { Matching } from './matching.js';

/** Stands in for the name, which may not be typed yet. */
const name = `preview-${Date.now()}`;

function useDebounced<T>(value: T): T {
  const [rested, setRested] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setRested(value), TYPING_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return rested;
}

function Outcome({ claim: { explanation, hosts, pool, count, startAt } }: { claim: Claim }): ReactNode {
  if (startAt && hosts.length === 0) {
    return (
      <Notice tone="good">
        The booking fits: {counted(count, 'host')} from {moment(startAt)}.
      </Notice>
    );
  }
  if (!explanation) return null;
  const { matching, held, free, reason, message } = explanation;
  // A dry run counts the hosts that it picked as held. Count them as free, to show the present state.
  const now = { ...explanation, held: held - hosts.length, free: free + hosts.length };
  const never = reason === 'ExceedsCap' || reason === 'ExceedsPool';
  return (
    <>
      <p className="figure">
        <strong>{number(matching)}</strong> {matching === 1 ? 'host matches' : 'hosts match'} in pool {pool}
      </p>
      <Matching explanation={now} />
      {reason ? (
        <Notice tone="warning">
          {never ? 'It cannot be met' : 'It would wait'}: {message}.
        </Notice>
      ) : (
        <Notice tone="good">It would get {counted(hosts.length, 'host')} at once.</Notice>
      )}
    </>
  );
}

/** Previews the claim with a dry run of the scheduler. */
export function Preview({ draft }: { draft: Draft }): ReactNode {
  const rested = useDebounced(draft);
  const { data, error, isPlaceholderData } = useRead('claims.create', { ...requestOf(rested), name, dryRun: true });
  if (error) return <Notice tone="warning">{withMoments(messageOf(error))}</Notice>;
  if (!data) return <Loading />;
  return (
    <div className="loaded" aria-busy={isPlaceholderData || rested !== draft}>
      <Outcome claim={data} />
    </div>
  );
}
