import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { eventSchemas } from '#contracts';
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

function sectionOf([type, schema]): string {
  const { description, properties, required = [] } = z.toJSONSchema(schema) as unknown;
  const fields = Object.entries<unknown>(properties).map(
    ([name, field]) =>
      `- \`${name}${required.includes(name) ? '' : '?'}\`: ${typeOf(field)}${field.description ? `. ${field.description}` : ''}\n`,
  );
  return `### ${type}\n\n${description}.\n\n${fields.join('')}`;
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
    Object.entries(eventSchemas).map(sectionOf).join('\n'),
  ];
  const between = /(?<=<!-- prettier-ignore-start -->\n).*?(?=<!-- prettier-ignore-end -->)/gs;
  const fresh = readFileSync(path, 'utf8').replace(between, () => parts.shift());
  expect(parts).toEqual([]);
  await expect(fresh, 'run: npx vitest run test/audit/events-doc.test.ts -u').toMatchFileSnapshot(path);
});
