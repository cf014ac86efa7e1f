import { sql } from './sql.js';

/** Gives one database a clock that can be stepped, while the machine's stays as it is. Call it before a broker connects. */
export async function installDatabaseClock(url: string) {
  await sql(
    url,
    `create table clock_lead as select interval '0' as amount;
     create function clock_timestamp() returns timestamptz
       return pg_catalog.clock_timestamp() + (select amount from clock_lead);
     alter database "${new URL(url).pathname.slice(1)}" set search_path = public, pg_catalog`,
  );
}

/** `amount` is an interval of Postgres, such as `-365 days`. */
export const stepDatabaseClock = (url: string, amount: string) =>
  sql(url, 'update clock_lead set amount = amount + $1::interval', [amount]);
