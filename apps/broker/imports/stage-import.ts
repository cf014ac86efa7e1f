import { CommandHandler } from '@nestjs/cqrs';
import { HostledgerError, type ImportEntry } from '#contracts';
import { bmcHostNames, type StagedEntry } from '#domain';
import { Imports } from '#ledger';
import { BmcNames } from '../hosts/bmc-names.js';
import { type Answer, type Handler, Request } from '../requests/request.js';

/** A malformed address may hold a password, which must not be stored even for an hour. */
function namesOf({ host }: ImportEntry, index: number): string[] {
  try {
    return bmcHostNames(host.bmc);
  } catch (error) {
    if (!(error instanceof HostledgerError)) throw error;
    const field = `entries.${index}.host.${String(error.details.field)}`;
    throw new HostledgerError('Invalid', `entries.${index}.host.${error.message}`, { field });
  }
}

export class StageImport extends Request<'imports.stage'> {}

@CommandHandler(StageImport)
export class StageImportHandler implements Handler<StageImport> {
  constructor(
    private readonly imports: Imports,
    private readonly names: BmcNames,
  ) {}

  execute({ caller, input }: StageImport): Answer<'imports.stage'> {
    return this.imports.stage(caller, input, (entries) => this.#resolved(entries));
  }

  async #resolved(entries: ImportEntry[]): Promise<StagedEntry[]> {
    const names = entries.map(namesOf);
    const found = new Map(Object.entries(await this.names.resolve(names.flat())));
    return entries.map((entry, index) => {
      const own = names[index]!.filter((name) => found.has(name));
      if (own.length === 0) return entry;
      return { ...entry, resolved: Object.fromEntries(own.map((name) => [name, found.get(name)!])) };
    });
  }
}
