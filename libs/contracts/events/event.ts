import { z } from 'zod';

/** Declares one type of event. A released shape never changes: a new one is a new schemaVersion, with an upcaster. */
export const event = <S extends z.ZodRawShape>(meaning: string, shape: S) => z.strictObject(shape).describe(meaning);
