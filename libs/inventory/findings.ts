import type { ImportEntry } from '#contracts';

export const FILE_BYTES = 256 * 1024 * 1024;

export interface ReadOptions {
  /** Column titles to field names; `-` leaves a column out. */
  map?: Record<string, string>;
  sheet?: string;
  /** Goes before every host name and credentials name. */
  prefix?: string;
  /** For hosts whose file names none. */
  pool?: string;
  labels?: Record<string, string>;
  /** For BMCs that a file gives as a bare address. */
  bmcScheme?: string;
  bmcNetwork?: string;
  allowUnresolved?: boolean;
  ignoreMacs?: string[];
  /** More words of a status column that mean a free machine. */
  freeStatuses?: string[];
  /** A reason to quarantine every new host. */
  quarantine?: string;
}

export interface Source {
  file: string;
  line: number;
}

export interface Problem extends Source {
  /** The host's name, or empty if it could not be read. */
  name: string;
  message: string;
}

export interface Login {
  username?: string;
  password?: string;
}

export type Fields = Record<string, unknown>;

/** A host as a reader found it in a file, before validation. */
export interface RawEntry extends Source, Pick<ImportEntry, 'inUse' | 'quarantine' | 'maintenance' | 'object'> {
  /** In the shape of `hosts.register`. */
  host: Fields;
  login?: Login;
  problems?: string[];
  /** Where a field is in the file, such as its cell. */
  placeOf?: (field: string) => string | undefined;
}

/** A whole file cannot be read, or is past a limit. The message never quotes the file, which may hold passwords. */
export class UnreadableError extends Error {
  override readonly name = 'UnreadableError';

  constructor(
    message: string,
    readonly line = 1,
  ) {
    super(message);
  }
}

export const tooLarge = (what = 'it is'): UnreadableError =>
  new UnreadableError(`${what} larger than ${FILE_BYTES / 2 ** 20} MiB; split it, and import the parts`);

/** What the readers of one import gather. */
export class Findings {
  readonly rawEntries: RawEntry[] = [];
  readonly problems: Problem[] = [];
  /** By file: the columns or fields that have values, and were left out. */
  readonly unused = new Map<string, Set<string>>();
  /** Notes on how ambiguous values were read. */
  readonly notes = new Set<string>();
  /** A header or an empty list was found, so having no hosts is no mistake. */
  mayBeEmpty = false;

  constructor(readonly options: ReadOptions) {}

  leaveOut(file: string, name: string): void {
    const names = this.unused.get(file) ?? new Set();
    if (names.size < 200) this.unused.set(file, names.add(name.slice(0, 80)));
  }
}
