import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { open, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Head, messageOf } from '#contracts';
import { type HeadStore, type Log } from '#ledger';
import { BackgroundSave } from './background-save.js';
import { HeadFile } from './head-file.js';
import { headOf } from './head-text.js';

const SYNC_EVERY_MS = 100;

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
  #own: { ledgerId: string; file: HeadFile } | undefined;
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
    this.#replaced = files.filter((file) => file !== this.#own?.file.path);
    return texts.flatMap((text) => headOf(text) ?? []);
  }

  prepare(): void {
    this.#own?.file.openAhead();
  }

  /** The write is done when this returns, so it outlives the process; a power cut can lose the last tenth of a second. */
  keep(ledgerId: string, head: Head): void {
    try {
      this.#fileOf(ledgerId).write(head);
      this.#isFailing = false;
      this.#sync.request();
    } catch (error) {
      if (!this.#isFailing) this.#report(error);
      this.#isFailing = true;
    }
  }

  close(): Promise<void> {
    this.#own?.file.close();
    return this.#sync.close();
  }

  #fileOf(ledgerId: string): HeadFile {
    if (this.#own?.ledgerId !== ledgerId) {
      this.#makeFolder();
      this.#own?.file.close();
      this.#own = { ledgerId, file: new HeadFile(join(this.dir, `${ledgerId}.${this.#id}.head`)) };
    }
    return this.#own.file;
  }

  #makeFolder(): void {
    mkdirSync(this.dir, { recursive: true, mode: 0o700 });
  }

  async #makeDurable(): Promise<void> {
    const { file } = this.#own!;
    // A broker that is starting has removed it, and may not have seen the last head yet.
    if (!existsSync(file.path)) file.rewrite();
    await sync(file.path);
    if (!this.#replaced) return;
    await sync(this.dir);
    await Promise.all(this.#replaced.map((file) => rm(file, { force: true })));
    this.#replaced = undefined;
  }

  #report(error: unknown): void {
    this.log.error({ cause: messageOf(error) }, 'the head cannot be kept; check HOSTLEDGER_STATE_DIR');
  }
}
