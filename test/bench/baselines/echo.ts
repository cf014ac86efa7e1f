// E: the same requests, and no work but reading them.
import { serve } from './serve.js';

await serve({
  'claims.create': (_, input) => ({ ...input, id: input.requestId, phase: 'Bound', hosts: [{ id: input.requestId }] }),
  'claims.release': (_, input) => input,
  'agents.report': () => ({ refused: [] }),
});
