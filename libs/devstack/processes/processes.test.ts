import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { lockDirectory, rememberedPort, startProcess, type ProcessOptions } from '../index.js';
import { tempDirs } from '../testing/index.js';
import { fingerprintOf } from './identity.js';

const tempDir = tempDirs();

const shell = (script: string, options: Partial<ProcessOptions> = {}) =>
  startProcess({ name: 'toy', command: 'sh', args: ['-c', script], logFile: join(tempDir(), 'log'), ...options });

describe('startProcess', () => {
  it('passes arguments and variables untouched', async () => {
    const text = `a b'"$(echo c)*`;
    const args = ['-c', 'printf "%s|%s" "$0" "$WORD"', text];
    const child = await shell('', { args, env: { WORD: text } });
    expect(await child.exited).toEqual({ code: 0, signal: null });
    expect(child.output()).toBe(`${text}|${text}`);
  });

  it('reports an early exit with the last words', async () => {
    await expect(shell('echo no disk; exit 3', { ready: /up/ })).rejects.toThrow(/toy exited with code 3[^]*no disk/);
  });

  it('does not take the output of an earlier run for readiness, and ends a child that is never ready', async () => {
    const logFile = join(tempDir(), 'log');
    writeFileSync(logFile, 'up\n');
    const start = shell('echo $$; exec sleep 600', { logFile, ready: /up/, readyTimeoutMs: 1000 });
    await expect(start).rejects.toThrow('toy was not ready after 1 s');
    expect(fingerprintOf(Number(readFileSync(logFile, 'utf8').split('\n')[1]))).toBeUndefined();
  });

  it('kills a child that ignores the request to stop, and what it started', async () => {
    const child = await shell(`trap '' TERM; sleep 600 & echo $!; wait`, { ready: /\d\n/, stopTimeoutMs: 100 });
    expect(await child.stop()).toEqual({ code: null, signal: 'SIGKILL' });
    await expect.poll(() => fingerprintOf(Number(child.output()))).toBeUndefined();
  });

  it('stops a frozen child gently', async () => {
    const child = await shell('echo up; exec sleep 600', { ready: /up/ });
    child.kill('SIGSTOP');
    expect(await child.stop()).toEqual({ code: null, signal: 'SIGTERM' });
  });
});

describe('lockDirectory', () => {
  it('refuses a directory in use, until it is released', async () => {
    const dir = tempDir();
    const lock = await lockDirectory(dir);
    await expect(lockDirectory(dir)).rejects.toThrow(`${dir} is in use by process ${process.pid}`);
    lock.release();
    await expect(lockDirectory(dir)).resolves.toBeDefined();
  });

  it('ends a leftover child of ours, and spares an unrelated process that has inherited a recorded id', async () => {
    const dir = tempDir();
    const [ours, unrelated] = [spawn('sleep', ['600'], { cwd: dir }), spawn('sleep', ['600'])];
    onTestFinished(() => void [ours, unrelated].map((child) => child.kill()));
    const first = await lockDirectory(dir);
    first.track(ours.pid!);
    first.release();
    for (const role of ['child', 'holder'])
      writeFileSync(join(dir, '.lock', `${role}-${unrelated.pid}-0123abcd-00`), '');
    await lockDirectory(dir);
    expect(fingerprintOf(ours.pid!)).toBeUndefined();
    expect(fingerprintOf(unrelated.pid!)).toBeDefined();
  });

  it('ignores files that are not its own', async () => {
    const dir = tempDir();
    mkdirSync(join(dir, '.lock'));
    for (const name of ['.DS_Store', 'child-0-a-b', 'holder--1-a-b']) writeFileSync(join(dir, '.lock', name), '');
    await expect(lockDirectory(dir)).resolves.toBeDefined();
  });
});

describe('rememberedPort', () => {
  it('keeps a port while it is free, and moves on when it is taken', async () => {
    const dir = tempDir();
    const port = await rememberedPort(dir, 'web');
    expect(await rememberedPort(dir, 'web')).toBe(port);
    const squatter = createServer();
    await new Promise<void>((resolve) => squatter.listen(port, '127.0.0.1', resolve));
    onTestFinished(() => void squatter.close());
    expect(await rememberedPort(dir, 'web')).not.toBe(port);
  });

  it.each(['', 'junk', '-1', '70000', '\0'])('replaces the record %j', async (record) => {
    const dir = tempDir();
    writeFileSync(join(dir, 'web.port'), record);
    const port = await rememberedPort(dir, 'web');
    expect(readFileSync(join(dir, 'web.port'), 'utf8')).toBe(`${port}\n`);
  });
});
