import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pg from 'pg';
import { afterAll, expect, test, vi } from 'vitest';
import { runningEmbeddedUrl, startEmbeddedPostgres, stopEmbeddedPostgres } from '.';
import { findPostmaster } from './postmaster';

// Only its owner can enter this folder, which under root is the hard case.
const parent = mkdtempSync(path.join(os.tmpdir(), 'highwater-embedded-'));
const original = path.join(parent, "my data's folder");
const copy = path.join(parent, 'copy');

afterAll(async () => {
  for (const folder of [original, copy]) await stopEmbeddedPostgres(folder);
  rmSync(parent, { recursive: true });
});

async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

test('data survives adoption, kill -9, a reused process id and a copy of the folder', async () => {
  const kept = [{ id: 7 }];
  const postgres = await startEmbeddedPostgres(original);
  await query(postgres.url, 'CREATE TABLE kept AS SELECT 7 AS id');
  expect((await startEmbeddedPostgres(original)).url).toBe(postgres.url);
  expect(await postgres.revive()).toBe(false);

  process.kill(findPostmaster(path.join(original, 'postgres'))!.pid, 'SIGKILL');
  await vi.waitUntil(() => postgres.revive(), { timeout: 60_000 });
  expect(await query(postgres.url, 'TABLE kept')).toEqual(kept);

  await postgres.stop();
  expect(runningEmbeddedUrl(original)).toBeUndefined();
  cpSync(original, copy, { recursive: true });
  if (process.platform === 'linux') {
    writeFileSync(path.join(original, 'postgres/postmaster.pid'), `${process.ppid}\n`);
  }

  const [again, beside] = await Promise.all([startEmbeddedPostgres(original), startEmbeddedPostgres(copy)]);
  expect(await query(beside.url, 'DELETE FROM kept RETURNING id')).toEqual(kept);
  expect(await query(again.url, 'TABLE kept')).toEqual(kept);
});
