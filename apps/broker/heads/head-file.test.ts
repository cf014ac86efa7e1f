import { mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { HeadFile } from './head-file.js';
import { headOf } from './head-text.js';

const headAt = (position: number) => ({ position, hash: String(position).repeat(64) });

/** A file with the head at 1, under a clock that stands still. */
function written() {
  const dir = mkdtempSync(join(tmpdir(), 'hostledger-heads-'));
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  const file = new HeadFile(join(dir, 'own'));
  onTestFinished(() => {
    clock.mockRestore();
    file.close();
    rmSync(dir, { recursive: true });
  });
  file.write(headAt(1));
  const positions = () =>
    Object.fromEntries(readdirSync(dir).map((name) => [name, headOf(readFileSync(join(dir, name), 'utf8'))?.position]));
  return { file, clock, positions, moveAway: () => renameSync(file.path, join(dir, 'moved')) };
}

it('writes one head to the file that it opened ahead, and opens it by name for the next', () => {
  const { file, positions, moveAway } = written();
  file.openAhead();
  moveAway();
  for (const position of [2, 3]) file.write(headAt(position));
  expect(positions()).toEqual({ moved: 2, own: 3 });
});

it('writes nothing to a file that it opened long ago', () => {
  const { file, clock, positions, moveAway } = written();
  file.openAhead();
  moveAway();
  clock.mockReturnValue(1000);
  file.write(headAt(2));
  expect(positions()).toEqual({ moved: 1, own: 2 });
});

it('makes no empty file in place of one that is gone', () => {
  const { file, positions, moveAway } = written();
  moveAway();
  file.openAhead();
  expect(positions()).toEqual({ moved: 1 });
});
