import { z } from 'zod';
import { limits } from '../limits.js';
import { ImportEntry, ImportOutcome, ImportSummary } from '../resources/import.js';
import { DnsLabel, Id } from '../values.js';
import { command, dryRun, listOf, paging, query } from './operation.js';

const importId = Id.describe('A new UUID of your choice, which only your principal can use');

export const importOperations = {
  'imports.stage': command({
    summary: 'Upload one chunk of an import; it changes nothing, and is kept for an hour',
    route: 'POST /v1/imports/{importId}/chunks',
    roles: ['operator'],
    input: {
      importId,
      chunk: z
        .int()
        .min(0)
        .max(limits.importChunks - 1)
        .describe('Counted from 0'),
      entries: z.array(ImportEntry).max(limits.pageItems),
    },
    output: z.object({ staged: z.int() }),
  }),
  'imports.commit': command({
    summary: 'Apply the staged chunks, all or nothing. If hosts are refused, the details of the error are the summary',
    route: 'POST /v1/imports/{importId}/commit',
    roles: ['operator'],
    input: {
      importId,
      chunks: z.int().min(0).max(limits.importChunks).describe('How many were staged'),
      skipInvalid: z.boolean().optional().describe('Import the hosts that are not refused'),
      adopt: DnsLabel.optional().describe("For admins: adopt the BareMetalHosts of this cluster's tenants"),
      dryRun,
      showHosts: z.boolean().optional().describe('Put each new host into the report, as it is stored'),
    },
    output: ImportSummary,
  }),
  'imports.report': query({
    summary: 'List what an import did, or would do, to each host, in the order of its entries',
    route: 'GET /v1/import-reports/{reportId}',
    roles: ['operator'],
    input: { reportId: Id, page: paging.page },
    output: listOf(ImportOutcome),
  }),
  'imports.discard': command({
    summary: 'Drop the staged chunks of an import',
    route: 'DELETE /v1/imports/{importId}',
    roles: ['operator'],
    input: { importId },
    output: z.object({ discarded: z.int().describe('Chunks') }),
  }),
};
