import type { Stack } from '../support/index.js';

/** The ledger's time is the database's. This gives the database a clock that can be put forward; call it before a broker starts. */
export async function installClock({ sql }: Stack) {
  await sql(`
    create table clock_lead as select interval '0' as amount;
    create function clock_timestamp() returns timestamptz
      return pg_catalog.clock_timestamp() + (select amount from clock_lead);
    alter database hostledger set search_path = public, pg_catalog`);
  return {
    pass: (hours: number) => sql(`update clock_lead set amount = amount + $1 * interval '1 hour'`, [hours]),
    now: async (): Promise<Date> => (await sql('select public.clock_timestamp() as now'))[0].now,
  };
}
export type Clock = Awaited<ReturnType<typeof installClock>>;
