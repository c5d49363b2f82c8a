// The checks that take no time, made before the steps that do.
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SETTING_DEFAULTS, SETTING_RULES, settingProblem } from '../../server/platform/setting-rules.mjs';
import { Refusal } from './checkout.mjs';
import { acquireLock } from './lock.mjs';

// A server that was told to stop just now needs a moment to let go.
const PORT_TRIES = 8;
const PORT_RETRY_MS = 200;
const DATA_PATIENCE_MS = 10_000;

export function checkSettings() {
  // Next.js reads this file too, so it must be read first for the two to agree.
  if (fs.existsSync('.env')) process.loadEnvFile('.env');
  const problems = Object.keys(SETTING_RULES).flatMap(
    (name) => settingProblem(name, process.env[name]) ?? [],
  );
  if (problems.length) throw new Refusal(problems.join(' '));
  const setting = (name) => process.env[name]?.trim() || SETTING_DEFAULTS[name];
  return {
    port: Number(setting('PORT')),
    host: setting('HIGHWATER_HOST'),
    dataDir: path.resolve(setting('HIGHWATER_DATA_DIR')),
  };
}

export function explainListenError({ code }, { port, host }) {
  if (code === 'EADDRINUSE') return new Refusal(`Port ${port} is in use. Stop what holds it, or set PORT.`);
  if (code === 'EACCES') return new Refusal(`This user may not listen on port ${port}. Set PORT to another.`);
  return new Refusal(`HIGHWATER_HOST must be an address of this machine, and ${host} is not (${code}).`);
}

export async function checkPort({ port, host }) {
  for (let tries = 1; ; tries++) {
    try {
      const probe = createServer((socket) => socket.destroy()).listen(port, host);
      await once(probe, 'listening');
      await once(probe.close(), 'close');
      return;
    } catch (error) {
      if (error.code !== 'EADDRINUSE' || tries === PORT_TRIES)
        throw explainListenError(error, { port, host });
      await sleep(PORT_RETRY_MS);
    }
  }
}

/** Two servers on one folder would each stop the other's database. */
export async function claimDataDir(dataDir) {
  const deadline = Date.now() + DATA_PATIENCE_MS;
  try {
    fs.mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const lock = await acquireLock(path.join(dataDir, 'lock'), (pid) => {
      if (Date.now() < deadline) return;
      throw new Refusal(`Process ${pid} is using ${dataDir}. Stop it, or set HIGHWATER_DATA_DIR.`);
    });
    process.on('exit', lock.release);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`HIGHWATER_DATA_DIR must be a folder that this user can write to: ${error.message}`);
  }
}
