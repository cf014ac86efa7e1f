import { randomUUID } from 'node:crypto';
import { closeSync, constants, existsSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { open, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Head, messageOf } from '#contracts';
import { type HeadStore, type Log } from '#ledger';
import { BackgroundSave } from './background-save.js';
import { headOf, textOf } from './head-text.js';

const SYNC_EVERY_MS = 100;
/** Each head overwrites the last in place, so all have one length, and the file is never empty in between. */
const LENGTH = 96;

/** The file is opened by its name each time, since a broker that starts in the same folder removes it. */
function overwrite(path: string, text: string): void {
  const file = openSync(path, constants.O_WRONLY | constants.O_CREAT);
  try {
    writeFileSync(file, text);
  } finally {
    closeSync(file);
  }
}

async function sync(path: string): Promise<void> {
  const handle = await open(path, 'r');
  await handle.sync().finally(() => handle.close());
}

/** Keeps the head in a folder that brokers may share: each writes a file of its own, and reads them all at its start. */
export class HeadFiles implements HeadStore {
  readonly #id = randomUUID();
  readonly #sync = new BackgroundSave(
    () => this.#makeDurable(),
    SYNC_EVERY_MS,
    (error) => this.#report(error),
  );
  #file = '';
  #isFailing = false;
  /** Files that were read, and that this broker's own replaces once it is on disk. */
  #replaced: string[] | undefined = [];

  constructor(
    private readonly dir: string,
    private readonly log: Log,
  ) {}

  async read(ledgerId: string): Promise<Head[]> {
    this.#makeFolder();
    const names = (await readdir(this.dir)).filter((name) => name.startsWith(`${ledgerId}.`));
    const files = names.map((name) => join(this.dir, name));
    // Another broker that is starting may remove a file meanwhile.
    const texts = await Promise.all(files.map((file) => readFile(file, 'utf8').catch(() => '')));
    this.#replaced = files.filter((file) => file !== this.#file);
    return texts.flatMap((text) => headOf(text) ?? []);
  }

  /** The write is done when this returns, so it outlives the process; a power cut can lose the last tenth of a second. */
  keep(ledgerId: string, head: Head): void {
    try {
      if (!this.#file) this.#makeFolder();
      this.#file = join(this.dir, `${ledgerId}.${this.#id}.head`);
      overwrite(this.#file, `${textOf(head).padEnd(LENGTH)}\n`);
      this.#isFailing = false;
      this.#sync.request();
    } catch (error) {
      if (!this.#isFailing) this.#report(error);
      this.#isFailing = true;
    }
  }

  close(): Promise<void> {
    return this.#sync.close();
  }

  #makeFolder(): void {
    mkdirSync(this.dir, { recursive: true, mode: 0o700 });
  }

  async #makeDurable(): Promise<void> {
    // If it is gone, the broker that removed it has kept a head since.
    if (!existsSync(this.#file)) return;
    await sync(this.#file);
    if (!this.#replaced) return;
    await sync(this.dir);
    await Promise.all(this.#replaced.map((file) => rm(file, { force: true })));
    this.#replaced = undefined;
  }

  #report(error: unknown): void {
    this.log.error({ cause: messageOf(error) }, 'the head cannot be kept; check HOSTLEDGER_STATE_DIR');
  }
}
