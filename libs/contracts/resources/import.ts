import { z } from 'zod';
import { ErrorBody } from '../error-body.js';
import { DnsLabel, DnsName, Id, Reason } from '../values.js';
import { HostInput, StoredBmc } from './host.js';

const source = { file: z.string().max(512).optional(), line: z.int().min(0).optional() };

export const GitOps = z.enum(['Argo CD', 'Flux', 'Helm']).describe('The tool that applies the BareMetalHost');
export type GitOps = z.infer<typeof GitOps>;

export const ImportEntry = z.strictObject({
  host: HostInput.describe('A known host keeps every field and label that is not given here'),
  ...source,
  inUse: Reason.optional().describe('How the file shows it. Unless it is held or adopted, the host is quarantined'),
  quarantine: Reason.optional().describe('Applies only if the host is new'),
  maintenance: Reason.optional().describe('Applies only if the host is new'),
  object: z
    .strictObject({ namespace: DnsLabel.optional(), name: DnsName, gitOps: GitOps.optional() })
    .optional()
    .describe('Its BareMetalHost'),
  hasPassword: z.boolean().optional().describe('A host with no bmc.credentialsName then gets NAME-bmc'),
  unreadable: z.boolean().optional().describe('Only part of it could be read: refuse it, but report its conflicts'),
});
export type ImportEntry = z.infer<typeof ImportEntry>;

export const ImportConflict = z.object({
  field: z.string(),
  host: z.string(),
  ...source,
  mac: z.string().optional(),
});
export type ImportConflict = z.infer<typeof ImportConflict>;

export const ImportOutcome = z.object({
  name: z.string(),
  ...source,
  action: z.enum(['created', 'updated', 'unchanged', 'refused']),
  changes: z
    .array(z.object({ field: z.string(), from: z.unknown().optional(), to: z.unknown().optional() }))
    .optional(),
  host: HostInput.extend({ bmc: StoredBmc.optional() }).optional().describe('A new host, if showHosts was set'),
  quarantined: z.string().optional().describe('Why the import quarantines it'),
  adopted: z.object({ tenant: z.string(), claim: z.string(), gitOps: GitOps.optional() }).optional(),
  credentialsName: z.string().optional().describe('Given for an entry with hasPassword'),
  code: ErrorBody.shape.code.optional(),
  message: z.string().optional(),
  conflicts: z.array(ImportConflict).optional().describe('The other parties; without a line, one is in the ledger'),
});
export type ImportOutcome = z.infer<typeof ImportOutcome>;

export const ImportSummary = z.object({
  committed: z.boolean(),
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  refused: z.int(),
  warnings: z.array(z.string()),
  reportId: Id.describe('For imports.report, within the hour'),
});
export type ImportSummary = z.infer<typeof ImportSummary>;
