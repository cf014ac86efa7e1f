import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Without the source condition, subpath imports would load the last build instead of the code under test.
  ssr: { resolve: { conditions: ['source', 'node'] } },
  test: {
    include: ['{apps,libs,migrations,test}/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    expect: { requireAssertions: true, poll: { timeout: 60_000, interval: 50 } },
  },
});
