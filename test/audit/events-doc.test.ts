import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { eventTypes } from '#contracts';
import { hashOf } from '../../libs/ledger/chain.js';
import { canonicalForm, nextHash } from './other-verifier.js';

const path = fileURLToPath(new URL('../../docs/events.md', import.meta.url));
const FIRST = '0'.repeat(64);

function typeOf(schema): string {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ');
  if (schema.const !== undefined) return `\`${JSON.stringify(schema.const)}\``;
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(' or ');
  if (schema.type === 'array') return `list of ${typeOf(schema.items)}`;
  if (schema.format === 'date-time') return 'time';
  if (schema.pattern?.startsWith('^[0-9a-f]{8}(')) return 'id';
  if (!schema.properties) return schema.type ?? 'any';
  const fields = Object.entries(schema.properties).map(
    ([name, field]) => `${name}${schema.required?.includes(name) ? '' : '?'}: ${typeOf(field)}`,
  );
  return `{ ${fields.join('; ')} }`;
}

const READERS = { staff: 'staff', owner: 'staff and its tenant', holder: 'staff and the tenants that it concerns' };

function sectionOf([type, { meaning, schema, version, older, readers }]): string {
  const { properties, required = [] } = z.toJSONSchema(schema) as unknown;
  const sinceOf = (name) => {
    const since = older.findLastIndex((one) => !(name in one.schema.shape)) + 2;
    return since > 1 ? ` (since version ${since})` : '';
  };
  const fields = Object.entries<unknown>(properties).map(
    ([name, field]) =>
      `- \`${name}${required.includes(name) ? '' : '?'}\`${sinceOf(name)}: ${typeOf(field)}${field.description ? `. ${field.description}` : ''}\n`,
  );
  return `### ${type}\n\n${meaning}. Version ${version}; read by ${READERS[readers]}.\n\n${fields.join('')}`;
}

const example = {
  position: 1,
  at: '2026-03-01T12:00:00.000Z',
  type: 'LedgerResumed',
  schemaVersion: 1,
  actor: { name: 'admin', role: 'admin' as const },
  data: { reason: 'déjà vu' },
};

it('documents every type of event, and a hash that is right', async () => {
  const hash = hashOf(FIRST, example);
  expect(nextHash(FIRST, { ...example, hash })).toBe(hash);
  const parts = [
    `\`\`\`console\n$ { head -c 32 /dev/zero; printf %s '${canonicalForm(example)}'; } | sha256sum\n${hash}  -\n\`\`\`\n`,
    Object.entries(eventTypes).map(sectionOf).join('\n'),
  ];
  const between = /(?<=<!-- prettier-ignore-start -->\n).*?(?=<!-- prettier-ignore-end -->)/gs;
  const fresh = readFileSync(path, 'utf8').replace(between, () => parts.shift());
  expect(parts).toEqual([]);
  await expect(fresh, 'run: npx vitest run test/audit/events-doc.test.ts -u').toMatchFileSnapshot(path);
});
