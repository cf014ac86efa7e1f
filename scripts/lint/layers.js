/**
 * Who may import whom. `uses` names the other libs and apps that one may import. `folders` lists its own folders and
 * loose files from the top down: each may import only itself and those after it. The longest match names a file.
 */
export const layers = {
  'libs/contracts': {
    uses: [],
    folders: [
      'index.ts',
      'light.ts',
      'outline.ts',
      'parse.ts',
      'operations',
      'events',
      'resources',
      'values.ts',
      'limits.ts',
      'wire.ts',
      'error-body.ts',
      'errors.ts',
    ],
  },

  'libs/domain': {
    uses: ['contracts'],
    folders: [
      'index.ts',
      'engine',
      'recovery',
      'imports',
      'agents',
      'moves',
      'fleet',
      'claims',
      'hosts',
      'tenancy',
      'tenancy/classes',
      'tenancy/tenants',
      'tenancy/clusters',
      'tenancy/pools',
      'tenancy/principals',
      'scheduling',
      'model',
      'identity',
      'selectors',
      'collections',
    ],
  },

  'libs/ledger': {
    uses: ['domain', 'contracts', 'migrations'],
  },

  'libs/client': {
    uses: ['contracts'],
  },

  'libs/inventory': {
    uses: ['domain', 'contracts'],
  },

  'libs/devstack': {
    uses: [],
  },

  'apps/broker': {
    uses: ['ledger', 'domain', 'contracts'],
  },

  'apps/agent': {
    uses: ['client', 'contracts'],
  },

  'apps/cli': {
    uses: ['contracts', 'domain', 'ledger', 'client', 'inventory', 'devstack', 'broker', 'agent'],
  },

  'apps/console': {
    uses: ['client', 'contracts'],
  },

  migrations: {
    uses: [],
  },
};
