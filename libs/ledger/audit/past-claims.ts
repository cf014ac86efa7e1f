import { sql } from 'kysely';
import type { Place } from '#contracts';
import type { HoldingRow } from '../tables/history-rows.js';
import { rowsOf, type AuditContext } from './context.js';

interface PastClaim {
  id: string;
  name: string;
  /** Its first one. */
  target: Place | null;
  moves: { position: number; at: string; target: Place }[] | null;
}

/** Live and Released claims, as their first event tells of them, with where they have lived since. */
export class PastClaims {
  private constructor(private readonly claims: Map<string, PastClaim>) {}

  static async load(context: AuditContext, claimIds: string[]): Promise<PastClaims> {
    const ids = sql`${[...new Set(claimIds)]}::uuid[]`;
    const rows = await rowsOf(
      context,
      sql<PastClaim>`
        select id, data->>'name' as name, data->'target' as target,
          (select json_agg(m order by position) from claim_moves m where claim_id = id) as moves
        from unnest(${ids}) id, lateral (
          select data from events
          where position = (select positions[1] from event_links where subject = id order by last_position limit 1)
          offset 0
        ) requested`,
    );
    return new PastClaims(new Map(rows.map((claim) => [claim.id, claim])));
  }

  nameOf(claimId: string): string {
    return this.claims.get(claimId)?.name ?? claimId;
  }

  hasMoved(claimId: string): boolean {
    return Boolean(this.claims.get(claimId)?.moves);
  }

  /** Where the claim lived during a holding, in order. */
  placesOf({ claim_id, from_position, from_at, until_position }: HoldingRow): Stay[] {
    const claim = this.claims.get(claim_id);
    if (!claim?.target) return [];
    const moves = claim.moves ?? [];
    const first = moves.findLast(({ position }) => position < from_position)?.target ?? claim.target;
    return [
      { place: first, position: from_position, from: from_at },
      ...moves
        .filter(({ position }) => position > from_position && position < (until_position ?? Infinity))
        .map(({ target, position, at }) => ({ place: target, position, from: new Date(at).toISOString() })),
    ];
  }
}

export interface Stay {
  place: Place;
  position: number;
  from: string;
}
