import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { acquireLock } from './lock.mjs';

const root = mkdtempSync(path.join(os.tmpdir(), 'highwater-lock-'));
afterAll(() => rmSync(root, { recursive: true }));

const giveUp = (pid: number) => {
  throw new Error(`held by ${pid}`);
};

test('a lock is held while its holder lives, and is free once that is killed', async () => {
  const folder = path.join(root, 'killed');
  const script = `import { acquireLock } from ${JSON.stringify(new URL('lock.mjs', import.meta.url))};
    await acquireLock(${JSON.stringify(folder)}, () => {});
    console.log('held');
    process.stdin.resume();`;
  const holder = spawn(process.execPath, ['--input-type=module', '-e', script]);
  await once(holder.stdout, 'data');
  await expect(acquireLock(folder, giveUp)).rejects.toThrow(`held by ${holder.pid}`);
  holder.kill('SIGKILL');
  await once(holder, 'close');
  await expect(acquireLock(folder, giveUp)).resolves.toHaveProperty('release');
});

test("a living process that was given a dead holder's id does not hold the lock", async () => {
  const folder = mkdtempSync(path.join(root, 'reused-'));
  writeFileSync(path.join(folder, `${process.ppid}-1`), '');
  await expect(acquireLock(folder, giveUp)).resolves.toHaveProperty('release');
});
