import { type Ledger, SYSTEM } from '#ledger';

export const LEDGERS = new URL('./ledgers/', import.meta.url);

const LISTS = ['pools', 'clusters', 'tenants', 'classes', 'principals', 'hosts', 'claims', 'moves'] as const;

/** Every live thing, less the claims' conditions, whose wording may change. */
export async function answersOf(ledger: Ledger): Promise<Record<string, object[]>> {
  const answers = {};
  for (const kind of LISTS) {
    const { items } = (await ledger.query(SYSTEM, `${kind}.list`, {})).result;
    answers[kind] = items.map((item) => ({ ...item, conditions: undefined }));
  }
  return JSON.parse(JSON.stringify(answers));
}
