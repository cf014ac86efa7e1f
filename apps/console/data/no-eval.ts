import { z } from 'zod';

// Must run before any schema is made: zod would try eval, and the content security policy reports even a caught try.
z.config({ jitless: true });
