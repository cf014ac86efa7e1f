import { defaultClientConditions, defineConfig } from 'vite';
import { compression } from 'vite-plugin-compression2';

export default defineConfig({
  resolve: { conditions: ['source', ...defaultClientConditions] },
  // The broker serves these copies, so that no request costs it a compression.
  plugins: [compression({ algorithms: ['gzip'] })],
  logLevel: 'warn',
  build: {
    outDir: '../../dist/apps/console',
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
    reportCompressedSize: false,
    license: { fileName: 'assets/licenses.txt' },
    // Libraries mark modules "use client" for server components, of which there are none.
    rolldownOptions: { onLog: (level, log, report) => log.code !== 'MODULE_LEVEL_DIRECTIVE' && report(level, log) },
  },
});
