import fc from 'fast-check';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { ledgers } from '../testing/ledgers.js';
import { arrayOf } from './arrays.js';
import { clientConfig } from './connection.js';

const { postgres } = ledgers();

const text = fc.oneof(
  fc.string({ maxLength: 60 }),
  fc.string({ unit: 'binary', maxLength: 60 }).map((one) => one.replaceAll('\0', '')),
  fc.constant('é€😀'.repeat(20_000)),
);
const values = {
  boolean: fc.boolean(),
  bigint: fc.maxSafeInteger(),
  integer: fc.integer(),
  text,
  json: text.map((one) => JSON.stringify({ one })),
  timestamptz: fc
    .date({ min: new Date('1000-01-01'), max: new Date('9999-01-01'), noInvalidDate: true })
    .map((date) => date.toISOString()),
  uuid: fc.uuid(),
};

it.each(Object.entries(values))('gives Postgres any %s as it is', async (type, value) => {
  const client = new pg.Client({ ...clientConfig({ url: postgres().url }), options: '-c timezone=UTC' });
  await client.connect();
  onTestFinished(() => client.end());
  await fc.assert(
    fc.asyncProperty(fc.array(fc.option(value as fc.Arbitrary<string>)), async (cells) => {
      const query = `select unnest($1::${type}[])${type === 'json' ? '::text' : ''} as cell`;
      const { rows } = await client.query(query, [arrayOf(type as never, cells, (cell) => cell)]);
      expect(rows.map(({ cell }) => cell)).toEqual(cells);
    }),
    { seed: 11, numRuns: 50 },
  );
});

it.each(['', 'n1', 'g0000000-0000-0000-0000-000000000000', 'é0000000-0000-0000-0000-000000000000', 7])(
  'refuses %j as a UUID',
  (value) => expect(() => arrayOf('uuid', [value], (cell) => cell)).toThrow('is not a UUID'),
);
