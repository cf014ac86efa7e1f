import type { Kysely } from 'kysely';
import { HostledgerError } from '#contracts';
import { internal, sqlState, unavailable } from './failures.js';
import type { Schema } from './schema.js';

/** Runs SQL outside the writer, and turns a failure into a refusal that has it as its cause. */
export type WithDatabase = <T>(work: (db: Kysely<Schema>) => Promise<T>) => Promise<T>;

const isBug = (error: unknown): boolean => error instanceof TypeError || /^(22|23|42)/.test(sqlState(error) ?? '');

export const withDatabase =
  (db: Kysely<Schema>): WithDatabase =>
  async (work) => {
    try {
      return await work(db);
    } catch (error) {
      if (error instanceof HostledgerError) throw error;
      throw isBug(error) ? internal(error) : unavailable(error);
    }
  };
