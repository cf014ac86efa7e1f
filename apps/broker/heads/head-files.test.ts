import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { HeadFiles } from './head-files.js';

const headAt = (position: number) => ({ position, hash: String(position % 10).repeat(64) });

const removeAll = (dir: string) => readdirSync(dir).forEach((name) => rmSync(join(dir, name)));

function folder() {
  const dir = mkdtempSync(join(tmpdir(), 'hostledger-heads-'));
  const log = { info() {}, warn() {}, error: vi.fn() };
  const files = new HeadFiles(dir, log);
  onTestFinished(async () => {
    await files.close();
    rmSync(dir, { recursive: true });
  });
  return { dir, files, log, read: (ledgerId = 'one') => new HeadFiles(dir, log).read(ledgerId) };
}

it('has only the last head, even if that is shorter than an earlier one', async () => {
  const { files, read, log } = folder();
  for (const position of [1, 1000, 2]) files.keep('one', headAt(position));
  expect(await read()).toEqual([headAt(2)]);
  expect(log.error).not.toHaveBeenCalled();
});

it('makes its file again with the next head, if another broker has removed it', async () => {
  const { dir, files, read } = folder();
  for (const position of [1, 2]) files.keep('one', headAt(position));
  removeAll(dir);
  files.keep('one', headAt(3));
  expect(await read()).toEqual([headAt(3)]);
});

it("leaves a ledger's head as it is when it keeps another ledger's", async () => {
  const { files, read } = folder();
  for (const position of [1, 2]) files.keep('one', headAt(position));
  files.keep('other', headAt(3));
  expect([await read('one'), await read('other')]).toEqual([[headAt(2)], [headAt(3)]]);
});

it('writes a head again if another broker removed the file before it was on disk', async () => {
  const { dir, files, read } = folder();
  for (const position of [1, 2]) files.keep('one', headAt(position));
  removeAll(dir);
  await files.close();
  expect(await read()).toEqual([headAt(2)]);
});
