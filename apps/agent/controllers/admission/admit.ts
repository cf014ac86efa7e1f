import type { Client } from '#client';
import type { Admit } from '../../webhook/review.js';
import { seenHostOf } from '../foreign/seen.js';

/** Within the webhook's own time-out, and long enough for the client to turn from a frozen broker to another. */
const TIMEOUT_MS = 6000;

/** Asks the ledger, whose one writer puts the reviews of all clusters in order. Any replica may, leader or not. */
export const admitThrough =
  (client: Client): Admit =>
  async ({ object, operation, dryRun }) => {
    const seen = seenHostOf(object, []);
    if (!seen) return { allowed: true };
    const input = { ...seen, isNew: operation === 'CREATE', dryRun };
    const { allowed, message } = await client.agents.admit(input, { timeoutMs: TIMEOUT_MS });
    if (allowed) return { allowed, warnings: message ? [`hostledger would refuse this: ${message}`] : undefined };
    const refusal = `BareMetalHost ${seen.name}: ${message}. An operator sees more with: hostledger drift`;
    return { allowed, status: { code: 403, reason: 'Forbidden', message: refusal } };
  };
