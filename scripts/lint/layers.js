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
    folders: [
      'index.ts',
      'audit',
      'imports',
      'ledger.ts',
      'tokens.ts',
      'queries',
      'admin',
      'proof',
      'writer',
      'replica',
      'projector',
      'tables',
      'database',
      'chain.ts',
      'log.ts',
    ],
  },

  'libs/client': {
    uses: ['contracts'],
    folders: ['index.ts', 'http.ts', 'shared-exports.ts', 'describe-event.ts', 'client.ts', 'retry.ts', 'transports'],
  },

  'libs/inventory': {
    uses: ['domain', 'contracts'],
    folders: [
      'index.ts',
      'inventory.ts',
      'export.ts',
      'secrets.ts',
      'entries.ts',
      'documents',
      'tables',
      'decode.ts',
      'values',
      'findings.ts',
    ],
  },

  'libs/devstack': {
    uses: [],
    folders: ['index.ts', 'kubernetes', 'nats', 'postgres', 'programs', 'processes'],
  },

  'apps/broker': {
    uses: ['ledger', 'domain', 'contracts'],
  },

  'apps/agent': {
    uses: ['client', 'contracts'],
  },

  'apps/cli': {
    uses: ['contracts', 'domain', 'ledger', 'client', 'inventory', 'devstack', 'broker', 'agent'],
    folders: [
      'main.ts',
      'run.ts',
      'program.ts',
      'commands.ts',
      'completion',
      'dev',
      'servers',
      'recovery',
      'ledger',
      'provisioner',
      'imports',
      'audit',
      'events',
      'moves',
      'tenancy',
      'status',
      'claims',
      'hosts',
      'command',
      'config',
      'input',
      'output',
      'errors.ts',
    ],
  },

  'apps/console': {
    uses: ['client', 'contracts'],
    folders: [
      'vite.config.ts',
      'main.tsx',
      'shell',
      'sign-in',
      'fleet',
      'attention',
      'audit',
      'usage',
      'claims',
      'hosts',
      'history',
      'actions',
      'ui',
      'data',
      'session',
      'styles',
    ],
  },

  migrations: {
    uses: [],
  },
};
