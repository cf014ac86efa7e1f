import { type Migration, Migrator, sql } from 'kysely';
import { migrations } from '#migrations';
import { type Database, openDatabase } from '../database/connection.js';
import { LATEST_MIGRATION, newerSchema } from '../database/compatibility.js';

const NAMES = Object.keys(migrations).sort();

/**
 * No broker writes or saves while a migration runs. The head row names the last one, so a running broker learns of a new
 * schema with its next batch or save.
 */
const stamped = (name: string, migration: Migration): Migration => ({
  async up(db) {
    if (name !== NAMES[0]) await sql`select from head for update; select from saved for update`.execute(db);
    await migration.up(db);
    await sql`update head set migration = ${name}`.execute(db);
  },
});

/** Brings the schema up to date in one transaction, under a lock, and returns the names of what it ran. */
export async function migrate(database: Database): Promise<string[]> {
  const db = openDatabase(database, { max: 1 });
  try {
    const all = Object.fromEntries(Object.entries(migrations).map(([name, one]) => [name, stamped(name, one)]));
    const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(all) } });
    // Kysely makes its own tables before it takes its lock, and two that do so at once can collide.
    await sql`select pg_advisory_lock(hashtext('hostledger migrate'))`.execute(db);
    const { error, results = [] } = await migrator.migrateToLatest();
    if (!error) return results.map(({ migrationName }) => migrationName);
    const head = await db
      .selectFrom('head')
      .select('migration')
      .executeTakeFirst()
      .catch(() => undefined);
    throw head && head.migration > LATEST_MIGRATION ? newerSchema(head.migration) : error;
  } finally {
    await db.destroy();
  }
}
