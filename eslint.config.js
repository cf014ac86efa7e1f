import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { layering } from './scripts/lint/layering.js';
import { layers } from './scripts/lint/layers.js';

const tests = ['**/*.test.ts', '**/testing/**', 'test/**'];

/** Read from the disk, so that each file of a lib or an app that `layers` lacks is reported. */
const packages = ['libs', 'apps']
  .flatMap((parent) => readdirSync(new URL(parent, import.meta.url)).map((name) => `${parent}/${name}`))
  .concat('migrations');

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
  packages.map((folder) => ({
    files: [`${folder}/**/*.{ts,tsx}`],
    ignores: tests,
    rules: { 'hostledger/layering': ['error', folder, layers[folder] ?? { uses: [], folders: [] }] },
  })),
  {
    files: ['apps/console/**/*.{ts,tsx}'],
    languageOptions: { globals: globals.browser },
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: ['libs/ledger/**/*.ts'],
    // These answer their own operations from SQL.
    ignores: [...tests, 'libs/ledger/{audit,claims,imports,queries}/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'Literal[value=/^[a-z]+\\.[a-zA-Z]*$/]',
          message: 'The ledger knows no operation by name. Let the rule or the view declare what it needs.',
        },
      ],
    },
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
