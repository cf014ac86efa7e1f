import { sql } from 'kysely';
import {
  eventTypeNames,
  eventTypes,
  invalid,
  notFound,
  type CurrentEvent,
  type CustodyStep,
  type Input,
  type Output,
} from '#contracts';
import { DEFAULT_PAGE_ITEMS, pageOf } from '#domain';
import type { EventRow } from '../database/schema.js';
import { NUMBER, pageWords, UUID } from '../queries/page-words.js';
import { current, eventOf } from '../tables/events.js';
import type { DescriptionRow, HoldingRow } from '../tables/history-rows.js';
import { bearingsOf, namesMachine, type Bearing } from './bearers.js';
import { nameOf, rowsOf, targetOf, type AuditContext } from './context.js';
import { custodySteps, type Setting } from './custody-steps.js';
import { PastClaims } from './past-claims.js';
import { fallsIn, momentOf, windowOf } from './window.js';

type Range = [first: number, last: number];

const HOST_TYPES = eventTypeNames.filter((type) => eventTypes[type].custody === 'host');
const MOVE_TYPES = eventTypeNames.filter((type) => eventTypes[type].custody === 'move');

/** The periods that include a moment, or else the last one that ended before it. */
function lastBearings(all: Bearing[], moment: number): Bearing[] {
  const begun = all.filter(({ from }) => from.position <= moment);
  const endOf = ({ until }: Bearing): number => Math.min(until?.position ?? Infinity, moment + 1);
  const lastEnd = begun.reduce((end, bearing) => Math.max(end, endOf(bearing)), 0);
  // Before any host had the name, it means the first that did. That host's chain starts by saying that nothing is known.
  return begun.length > 0 ? begun.filter((bearing) => endOf(bearing) === lastEnd) : all.slice(0, 1);
}

async function hostIdOf(context: AuditContext, input: Input<'audit.custody'>): Promise<string> {
  if (!namesMachine(input)) throw invalid('host', 'is required, or else mac or bmc');
  const field = input.mac !== undefined ? 'mac' : input.bmc !== undefined ? 'bmc' : 'host';
  const all = await bearingsOf(context, input);
  const { at, since, until } = input;
  const period = at === undefined && (since ?? until) ? await windowOf(context, { since, until }) : undefined;
  const during = all.filter(({ from, until }) => period && fallsIn(period, from.position, until?.position));
  const found = during.length > 0 ? during : lastBearings(all, period?.last ?? (await momentOf(context, { at })));
  const meant = [...new Map(found.map(({ last }) => [last.host_id, last.name]))];
  const [only, another] = meant;
  if (!only) throw notFound(`no host has ever been known as ${input[field]}`, { field });
  if (!another) return only[0];
  const some = meant.slice(0, 5).map(([id, name]) => `${name} (${id})`);
  throw invalid(field, `stands for ${meant.length} hosts, such as ${some.join(', ')}; ask for one by its id`);
}

async function linkedEvents(
  context: AuditContext,
  subject: string,
  [first, last]: Range,
  { hostId, types, limit }: { hostId: string; types: string[]; limit: number },
): Promise<CurrentEvent[]> {
  // A host is also linked to the registration of another that takes over its addresses.
  const rows = await rowsOf(
    context,
    sql<EventRow>`
      select e.* from (
        select * from event_links where subject = ${subject} and last_position >= ${first} order by last_position
      ) l, unnest(l.positions) p, lateral (select * from events where position = p offset 0) e
      where p between ${first} and ${last} and e.type = any(${types})
        and coalesce(e.data->>'hostId', ${hostId}) = ${hostId}
      order by l.last_position, p limit ${limit}`,
  );
  return rows.map((row) => current(eventOf(row)));
}

/** A host's rows in a range, and the one before them. */
const rowsAround = <R>(
  context: AuditContext,
  table: string,
  key: string,
  hostId: string,
  [first, last]: Range,
): Promise<R[]> =>
  rowsOf(
    context,
    sql<R>`select * from ${sql.table(table)} where host_id = ${hostId} and ${sql.ref(key)} between coalesce(
      (select max(${sql.ref(key)}) from ${sql.table(table)} where host_id = ${hostId} and ${sql.ref(key)} < ${first}), 0
    ) and ${last} order by ${sql.ref(key)}`,
  );

function principalsDuring({ state }: AuditContext, { tenant_id, from_at, until_at }: HoldingRow): string[] {
  return [...state.principals.all()]
    .filter(({ tenantId, createdAt }) => tenantId === tenant_id && (until_at === null || createdAt <= until_at))
    .filter(({ revokedAt, expiresAt }) => (revokedAt ?? from_at) >= from_at && (!expiresAt || expiresAt > from_at))
    .map(({ name }) => name)
    .sort();
}

async function stepsIn(
  context: AuditContext,
  hostId: string,
  own: CurrentEvent[],
  range: Range,
): Promise<CustodyStep[]> {
  const descriptions = await rowsAround<DescriptionRow>(context, 'host_descriptions', 'position', hostId, range);
  const holdings = await rowsAround<HoldingRow>(context, 'holdings', 'from_position', hostId, range);
  const claims = await PastClaims.load(
    context,
    holdings.map(({ claim_id }) => claim_id),
  );
  const events = [...own];
  for (const holding of holdings.filter(({ claim_id }) => claims.hasMoved(claim_id))) {
    const during: Range = [
      Math.max(range[0], holding.from_position),
      Math.min(range[1], holding.until_position ?? Infinity),
    ];
    events.push(...(await linkedEvents(context, holding.claim_id, during, { hostId, types: MOVE_TYPES, limit: 1e6 })));
  }
  const holderAt = ({ position, type }: CurrentEvent): Setting['holder'] => {
    const holding = holdings.findLast(({ from_position }) => from_position <= position);
    if (!holding || (holding.until_position ?? Infinity) < position) return undefined;
    const stay = claims.placesOf(holding).findLast((one) => one.position <= position);
    return {
      tenant: nameOf(context, holding.tenant_id),
      claim: claims.nameOf(holding.claim_id),
      claimId: holding.claim_id,
      target: stay && targetOf(context, stay.place),
      principals: type === 'ClaimBound' ? principalsDuring(context, holding) : [],
      wiped: holding.cleaned === true,
    };
  };
  return events
    .sort((a, b) => a.position - b.position)
    .flatMap((event) =>
      custodySteps(event, {
        hostId,
        before: descriptions.findLast(({ position }) => position < event.position),
        after: descriptions.findLast(({ position }) => position <= event.position)!,
        holder: holderAt(event),
        nameOf: (id) => nameOf(context, id),
      }),
    );
}

export async function custody(context: AuditContext, input: Input<'audit.custody'>): Promise<Output<'audit.custody'>> {
  const { limit = DEFAULT_PAGE_ITEMS, since, until } = input;
  const [keptId, position = '0', told = '0'] = pageWords(input.page, UUID, NUMBER, NUMBER);
  const hostId = await hostIdOf(context, keptId ? { host: keptId } : input);
  const window = await windowOf(context, { since, until });
  const first = Math.max(window.before + 1, Number(position));
  // One more for the event that the last page ended in, and one to show that there is a next page.
  const wanted = limit + 2;
  const events = await linkedEvents(context, hostId, [first, window.last], {
    hostId,
    types: HOST_TYPES,
    limit: wanted,
  });
  const steps = await stepsIn(context, hostId, events, [first, events[wanted - 1]?.position ?? window.last]);
  const [registered] = await rowsOf(
    context,
    sql<DescriptionRow>`select * from host_descriptions where host_id = ${hostId} order by position limit 1`,
  );
  if (registered && !keptId && first <= registered.position) {
    const summary = 'Unknown: the ledger has nothing on this host before it was registered';
    steps.unshift({ position: 0, at: registered.at, kind: 'Unknown', summary });
  }
  let nth = 0;
  const entries = steps.flatMap((step, index) => {
    nth = step.position === steps[index - 1]?.position ? nth + 1 : 1;
    const isTold = step.position === Number(position) && nth <= Number(told);
    return isTold ? [] : [[`${hostId} ${step.position} ${nth}`, step] as const];
  });
  return { ...pageOf(entries, input, (step) => step), host: { id: hostId, name: nameOf(context, hostId) } };
}
