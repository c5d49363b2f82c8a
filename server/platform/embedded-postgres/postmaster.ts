import fs from 'node:fs';
import path from 'node:path';

export interface Postmaster {
  pid: number;
  port: number;
  ready: boolean;
}

/** Goes on the command line, to tell our PostgreSQL from a process that was later given its id. */
export function clusterName(clusterDir: string): string {
  const { dev, ino } = fs.statSync(clusterDir);
  return `cluster_name=highwater-${dev}-${ino}`;
}

/** The PostgreSQL that is running on this folder, whoever started it. */
export function findPostmaster(clusterDir: string): Postmaster | undefined {
  try {
    const lines = fs.readFileSync(path.join(clusterDir, 'postmaster.pid'), 'utf8').split('\n');
    const pid = Number(lines[0]);
    if (!(pid > 0)) return undefined;
    if (process.platform === 'linux') {
      const command = fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
      if (!command.includes(clusterName(clusterDir))) return undefined;
    } else {
      process.kill(pid, 0);
    }
    return { pid, port: Number(lines[3]), ready: lines[7]?.trim() === 'ready' };
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}
