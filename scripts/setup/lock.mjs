import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Tells a process from a zombie, and from a later one with the same id. Undefined if it is gone. */
function identify(pid) {
  try {
    if (process.platform !== 'linux') return process.kill(pid, 0) && `${pid}`;
    const [state, ...fields] = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
    const startTime = fields[18];
    return state === 'Z' ? undefined : `${pid}-${startTime}`;
  } catch (error) {
    return error.code === 'EPERM' ? `${pid}` : undefined;
  }
}

function otherHolder(folder, own) {
  for (const claim of fs.readdirSync(folder)) {
    if (claim === own) continue;
    const pid = parseInt(claim, 10);
    if (identify(pid) === claim) return pid;
    fs.rmSync(path.join(folder, claim), { force: true });
  }
  return undefined;
}

/**
 * Takes a lock that a killed process can't leave behind. Each contender puts its name in the folder,
 * and holds the lock if no other living process has a name there. `onWait` is given the holder's id
 * after each failed try, and may throw to give up.
 */
export async function acquireLock(folder, onWait) {
  fs.mkdirSync(folder, { recursive: true });
  const own = identify(process.pid);
  const claims = [own];
  const release = () => claims.forEach((claim) => fs.rmSync(path.join(folder, claim), { force: true }));
  for (;;) {
    fs.writeFileSync(path.join(folder, own), '');
    const holder = otherHolder(folder, own);
    if (holder === undefined) break;
    release();
    onWait(holder);
    await sleep(100 + Math.random() * 200);
  }
  return {
    release,
    /** Keeps the lock held for as long as a child runs, even if this process is killed. */
    share(pid) {
      const claim = identify(pid);
      if (!claim) return;
      claims.push(claim);
      fs.writeFileSync(path.join(folder, claim), '');
    },
  };
}
