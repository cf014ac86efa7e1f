import { type Kysely, sql } from 'kysely';
import type { DeliveryProgress, SubscriptionRecord } from '#domain';
import type { Database } from '../database/connection.js';
import type { Schema } from '../database/schema.js';
import type { Statement } from '../database/statement.js';
import type { WithDatabase } from '../database/with-database.js';
import { DeliveryLock } from './delivery-lock.js';

/** What is kept of a subscription beside the ledger. */
export interface Delivery {
  sealedUrl: string;
  progress: DeliveryProgress;
}

/** For the transaction that applies the subscription. A new one gets the events that follow its own. */
export const storeUrl = ({ id, position }: SubscriptionRecord, sealedUrl: string): Statement => ({
  text: `insert into subscription_urls values ($1, $2, $3)
    on conflict (subscription_id) do update set sealed_url = excluded.sealed_url`,
  values: [id, sealedUrl, position],
});

async function findDeliveries(db: Kysely<Schema>, ids: string[]): Promise<Map<string, Delivery>> {
  const rows = await db
    .selectFrom('subscription_urls as urls')
    .leftJoin('deliveries', 'deliveries.subscription_id', 'urls.subscription_id')
    .select(['urls.subscription_id as id', 'sealed_url', 'first_position', 'progress'])
    .where('urls.subscription_id', '=', sql<string>`any(${ids}::uuid[])`)
    .execute();
  return new Map(
    rows.map(({ id, sealed_url, first_position, progress }) => [
      id,
      { sealedUrl: sealed_url, progress: progress ?? { version: 0, position: first_position } },
    ]),
  );
}

/** Any replica reads these. Only the one with the lock writes progress. */
export class Deliveries {
  constructor(
    private readonly database: Database,
    private readonly withDatabase: WithDatabase,
  ) {}

  async find(ids: string[]): Promise<Map<string, Delivery>> {
    return ids.length === 0 ? new Map() : this.withDatabase((db) => findDeliveries(db, ids));
  }

  async hasUrls(): Promise<boolean> {
    const rows = await this.withDatabase((db) =>
      db.selectFrom('subscription_urls').select('subscription_id').limit(1).execute(),
    );
    return rows.length > 0;
  }

  openLock(): Promise<DeliveryLock> {
    return DeliveryLock.open(this.database);
  }
}
