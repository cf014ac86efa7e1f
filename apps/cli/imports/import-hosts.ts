import { DnsName, type ImportOutcome } from '#contracts';
import {
  checkColumnMap,
  type FetchedDevices,
  type Inventory,
  type InventoryFile,
  readInventory,
  secretsManifest,
} from '#inventory';
import type { Invocation } from '../command/session.js';
import { UsageError } from '../errors.js';
import { note, Progress } from '../output/progress.js';
import { counted } from '../output/text.js';
import type { ImportFlags } from './commands.js';
import { checkSecretsPath, readFiles, writePrivately } from './files.js';
import { isUrl, NetBox } from './netbox.js';
import { outcomeColumns, reportLines } from './report.js';
import { allOutcomes, resultOf } from './result.js';
import { explainChoice, uploadIfDecided } from './unknown-use.js';
import { upload } from './upload.js';

function checkUsage(files: string[], { map = {}, prefix, secretsOut, quarantine, free }: ImportFlags): void {
  if (files.length === 0 && process.stdin.isTTY) throw new UsageError('name a file to import, or pipe one in');
  const problem = checkColumnMap(map);
  if (problem) throw new UsageError(`--map: ${problem}`);
  if (prefix === '' || (prefix && !DnsName.safeParse(`${prefix}a`).success)) {
    throw new UsageError('--prefix must be lower-case letters, digits, "-" and ".", such as east-');
  }
  if (quarantine?.trim() === '') throw new UsageError('--quarantine needs a reason');
  if (free && quarantine !== undefined) throw new UsageError('give --free or --quarantine, not both');
  if (secretsOut !== undefined)
    checkSecretsPath(
      secretsOut,
      files.filter((file) => !isUrl(file)),
    );
}

async function* readInputs(
  paths: string[],
  netboxes: NetBox[],
  progress: Progress,
): AsyncGenerator<InventoryFile | FetchedDevices> {
  yield* readFiles(paths, (name) => progress.update(`Reading ${name}`));
  for (const netbox of netboxes) yield* netbox.pages((text) => progress.update(text));
}

function keepPasswords({ entries, logins }: Inventory, outcomes: ImportOutcome[], path: string | undefined): void {
  const named = outcomes.flatMap(({ credentialsName }, index) => {
    const login = logins.get(entries[index]!);
    return credentialsName && login ? [[credentialsName, login] satisfies [unknown, unknown]] : [];
  });
  if (path === undefined) {
    if (named.length > 0)
      note(`${counted(named.length, 'BMC password')} stayed here; --secrets-out FILE writes them as Secrets`);
  } else if (named.length === 0) {
    note(`No imported host has a password in the files, so ${path} was not written`);
  } else {
    writePrivately(path, secretsManifest(named));
    const without = outcomes.filter(({ action }) => action !== 'refused').length - named.length;
    const rest = without > 0 ? `; the files have no password for ${counted(without, 'host')}` : '';
    note(`Wrote ${counted(named.length, 'Secret')} to ${path}${rest}`);
  }
}

export async function importHosts(
  { connect, print, flags: shared }: Invocation,
  files: string[],
  flags: ImportFlags,
): Promise<void> {
  checkUsage(files, flags);
  const { dryRun = false, skipInvalid, adopt } = flags;
  const showHosts = dryRun && print.format !== 'table' && print.format !== 'csv';
  const netboxes = files.filter(isUrl).map((url) => new NetBox(url));
  const paths = files.length > 0 ? files.filter((file) => !isUrl(file)) : ['-'];
  const progress = new Progress();
  try {
    const inventory = await readInventory(readInputs(paths, netboxes, progress), {
      ...flags,
      labels: flags.label,
      ignoreMacs: flags.ignoreMac,
      freeStatuses: flags.freeStatus,
    });
    const { entries, problems, isIncomplete, unused, notes } = inventory;
    // The rest is still checked, so that every problem is reported at once.
    const willFail = isIncomplete || (problems.length > 0 && !skipInvalid);
    const options = { dryRun: dryRun || willFail, skipInvalid, adopt, showHosts };
    const sent =
      willFail && entries.length === 0
        ? undefined
        : await uploadIfDecided(entries, options.dryRun, async (dryRun) =>
            upload(await connect(), entries, { ...options, dryRun }, progress, shared.requestTimeout),
          );
    progress.clear();
    const committed = sent?.summary.committed ?? false;
    if (sent && committed) keepPasswords(inventory, sent.outcomes, flags.secretsOut);
    const outcomes = allOutcomes(inventory, sent?.outcomes ?? []);
    const warnings = [...netboxes.flatMap((netbox) => netbox.warnings), ...notes, ...(sent?.summary.warnings ?? [])];
    if (adopt && !entries.some(({ object }) => object)) warnings.push('the files have no BareMetalHost to adopt');
    const departed = new Set<string>();
    // After a file that cannot be read, not every page has been.
    for (const netbox of isIncomplete ? [] : netboxes)
      for (const name of await netbox.departed(await connect(), outcomes)) departed.add(name);
    const undecided = sent?.undecided ?? [];
    const result = resultOf(outcomes, { committed, unused, warnings, undecided, departed: [...departed] });
    const isInvalid = isIncomplete || (result.refused.length > 0 && !skipInvalid);
    const isRefused = isInvalid || undecided.length > 0;
    const lines = print.isForPeople
      ? reportLines(outcomes, result, { isDryRun: dryRun, isWide: print.format === 'wide' })
      : undefined;
    // A script that reads `created` must not be told of hosts that are not there.
    const nothing = isRefused && !dryRun && { created: [], updated: [], changes: [], quarantined: [], adopted: [] };
    const rows = nothing ? result.refused : outcomes;
    await print.result({ ...result, ...nothing }, { lines, rows, columns: outcomeColumns });
    if (!isRefused) return;
    const advice = isIncomplete
      ? 'a file cannot be read'
      : 'correct what is refused, or take the rest with --skip-invalid';
    const [first, ...rest] = [isInvalid ? advice : [], undecided.length > 0 ? explainChoice(undecided) : []].flat();
    for (const line of [`Error: nothing ${dryRun ? 'would be' : 'was'} imported: ${first}`, ...rest]) note(line);
    process.exitCode = 1;
  } finally {
    progress.clear();
  }
}
