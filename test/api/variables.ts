import { z } from 'zod';
import { Variables } from '../../apps/broker/settings/variables.js';

/** The broker's variables as the manual shows them. `fallback` is the text of a default. */
export const variables = Object.entries(Variables.shape).map(([name, schema]) => ({
  name,
  required: !schema.safeParse(undefined).success,
  fallback: schema instanceof z.ZodPrefault ? String(schema.def.defaultValue) : undefined,
  meaning: schema.description!,
}));
