import { z } from 'zod';

/**
 * Who may read an event besides staff. `owner`: the tenant whose thing it changes. `holder`: also every tenant whose
 * claim it changes, or whose claim holds a host that it changes.
 */
export type Readers = 'staff' | 'owner' | 'holder';

/**
 * Whether an event is a step in a chain of custody. `host`: of each host that it names or changes. `move`: of each host
 * that its claims held then.
 */
export type Custody = 'none' | 'host' | 'move';

type Data<S extends z.ZodRawShape> = z.infer<z.ZodObject<S>>;

export interface OlderVersion<Current, Schema extends z.ZodType = z.ZodType> {
  schema: Schema;
  /** Gives the data of the current version. It sees only the event, so an event means the same in every replay. */
  upcast(data: z.infer<Schema>, at: string): Current;
}

export const olderVersion = <S extends z.ZodRawShape, const Current>(
  shape: S,
  upcast: (data: Data<S>, at: string) => Current,
): OlderVersion<Current, z.ZodObject<S>> => ({ schema: z.strictObject(shape), upcast });

export interface Declaration<S extends z.ZodRawShape, O extends readonly unknown[], C extends Custody> {
  meaning: string;
  data: S;
  version: NoInfer<[...O, unknown]['length']>;
  /** One for each earlier version, from version 1 on. */
  older: O;
  readers: Readers;
  custody: C;
}

/** Declares one type of event. A released shape never changes: a new one is the next version, and the old goes into `older`. */
export function event<S extends z.ZodRawShape, const O extends readonly OlderVersion<Data<S>>[], C extends Custody>({
  data,
  ...row
}: Declaration<S, O, C>): Omit<Declaration<S, O, C>, 'data'> & { schema: z.ZodObject<S> } {
  return { ...row, schema: z.strictObject(data) };
}
