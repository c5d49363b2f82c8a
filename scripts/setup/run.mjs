import { spawn } from 'node:child_process';

const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill()));

/**
 * Runs a program to its end, and says whether it succeeded. It is stopped if this process exits first.
 * @param {string} command
 * @param {string[]} args
 * @param {Omit<import('node:child_process').SpawnOptions, 'env'> & {
 *   env?: Record<string, string>,
 *   onSpawn?: (child: import('node:child_process').ChildProcess) => unknown,
 * }} [options]
 * @returns {Promise<boolean>}
 */
export function run(command, args, { env, onSpawn, ...options } = {}) {
  return new Promise((resolve) => {
    const child = spawn(command, args, { stdio: 'inherit', ...options, env: { ...process.env, ...env } });
    running.add(child);
    child.on('error', () => resolve(false));
    child.on('close', (code) => {
      running.delete(child);
      resolve(code === 0);
    });
    if (child.pid) onSpawn?.(child);
  });
}
