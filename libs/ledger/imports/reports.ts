import { randomUUID } from 'node:crypto';
import { type ImportOutcome, type ImportSummary, type Input, limits, notFound, type Page } from '#contracts';
import type { ImportReport } from '#domain';
import type { Statement } from '../database/statement.js';
import { pageWords } from '../queries/page-words.js';
import { type ImportDatabase, type ImportKey, NOW } from './tables.js';

export function summarize({ outcomes, warnings }: ImportReport, committed: boolean): ImportSummary {
  const summary = { committed, created: 0, updated: 0, unchanged: 0, refused: 0, warnings, reportId: randomUUID() };
  for (const { action } of outcomes) summary[action]++;
  return summary;
}

/** Stores a report in pages that each fit a message. */
export function* insertReport(principal: string, reportId: string, outcomes: ImportOutcome[]): Generator<Statement> {
  let [page, bytes] = [0, 0];
  const items: string[] = [];
  const insert = (isLast: boolean): Statement => ({
    text: 'insert into import_reports (principal, report_id, page, is_last, outcomes) values ($1, $2, $3, $4, $5)',
    values: [principal, reportId, page++, isLast, `[${items.splice(0).join()}]`],
  });
  for (const outcome of outcomes) {
    const item = JSON.stringify(outcome);
    const size = Buffer.byteLength(item) + 1;
    if (bytes + size > limits.pageBytes) {
      yield insert(false);
      bytes = 0;
    }
    bytes += size;
    items.push(item);
  }
  yield insert(true);
}

/** For the transaction that holds the import's events. */
export function* recordCommit(key: ImportKey, report: ImportReport): Generator<Statement> {
  const summary = summarize(report, true);
  yield* insertReport(key.principal, summary.reportId, report.outcomes);
  yield {
    text: 'insert into import_summaries (principal, import_id, summary) values ($1, $2, $3)',
    values: [key.principal, key.import_id, JSON.stringify(summary)],
  };
}

export async function committedSummary(db: ImportDatabase, key: ImportKey): Promise<ImportSummary | undefined> {
  const row = await db
    .selectFrom('import_summaries')
    .select('summary')
    .where(({ and }) => and(key))
    .executeTakeFirst();
  return row?.summary;
}

export async function reportPage(
  db: ImportDatabase,
  principal: string,
  { reportId, page: key }: Input<'imports.report'>,
): Promise<Page<ImportOutcome>> {
  const [page = 0] = pageWords(key, '\\d{1,6}').map(Number);
  const row = await db
    .selectFrom('import_reports')
    .select(['outcomes', 'is_last'])
    .where(({ and }) => and({ principal, report_id: reportId, page }))
    .where('expires_at', '>', NOW)
    .executeTakeFirst();
  if (!row) throw notFound('there is no such report; one is kept for an hour', { reportId });
  return {
    items: JSON.parse(row.outcomes) as ImportOutcome[],
    next: row.is_last ? undefined : String(page + 1),
  };
}
