import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** What each folder may import of the project's own code. */
const layers = {
  'libs/contracts': [],
  'libs/domain': ['contracts'],
  'libs/ledger': ['domain', 'contracts', 'migrations'],
  'libs/client': ['contracts'],
  'libs/inventory': ['domain', 'contracts'],
  'libs/devstack': [],
  'apps/broker': ['ledger', 'domain', 'contracts'],
  'apps/agent': ['client', 'contracts'],
  'apps/cli': ['contracts', 'domain', 'ledger', 'client', 'inventory', 'devstack', 'broker', 'agent'],
  'apps/console': ['client', 'contracts'],
  migrations: [],
};

/** Covers static and dynamic imports, and relative paths that climb out of the folder. */
const layering = {
  meta: { schema: false },
  create(context) {
    const [folder, allowed] = context.options;
    const home = new URL(`./${folder}/`, import.meta.url).href;
    const check = ({ source }) => {
      const target = source?.value;
      if (typeof target !== 'string' || target === '#package') return;
      const crosses = target.startsWith('#')
        ? !allowed.includes(target.slice(1).split('/')[0])
        : target.startsWith('.') && !new URL(target, `file://${context.filename}`).href.startsWith(home);
      if (crosses) context.report({ node: source, message: `${folder} may not import ${target}` });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};

const tests = ['**/*.test.ts', '**/testing/**', 'test/**'];

export default defineConfig(
  { ignores: ['dist', '.hostledger', 'bench-results'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    plugins: { hostledger: { rules: { layering } } },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] },
  },
  {
    files: ['{apps,libs,migrations}/**/*.{ts,tsx}'],
    ignores: tests,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  Object.entries(layers).map(([folder, allowed]) => ({
    files: [`${folder}/**/*.{ts,tsx}`],
    ignores: tests,
    rules: { 'hostledger/layering': ['error', folder, allowed] },
  })),
  {
    files: ['apps/console/**/*.{ts,tsx}'],
    languageOptions: { globals: globals.browser },
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: ['libs/domain/**/*.ts'],
    ignores: tests,
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ group: ['node:*'], message: 'The rules do no I/O.' }] }],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: 'Time is passed in.' },
        { object: 'Math', property: 'random', message: 'Ids are passed in.' },
      ],
    },
  },
);
