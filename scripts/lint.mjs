// `npm run lint`. Runs every check, or the named ones, even after one has failed.
import { spawnSync } from 'node:child_process';
import { program, Refusal, runCommand } from './setup/checkout.mjs';
import { generate } from './setup/prepare.mjs';
import { run } from './setup/run.mjs';

function gofmt() {
  const { status, stdout, stderr, error } = spawnSync('gofmt', ['-l', 'agents'], { encoding: 'utf8' });
  process.stderr.write(error ? 'Go is not installed: see https://go.dev/doc/install\n' : stdout + stderr);
  return status === 0 && stdout === '';
}

const CHECKS = {
  prettier: () => run(program('prettier'), ['--check', '--log-level=warn', '.']),
  eslint: () => run(program('eslint'), ['--max-warnings=0', '.']),
  tsc: () => run(program('tsc'), []),
  gofmt,
  vet: () => run('go', ['vet', './...'], { cwd: 'agents' }),
  staticcheck: () => run('go', ['tool', 'staticcheck', './...'], { cwd: 'agents' }),
};

await runCommand(async () => {
  const known = Object.keys(CHECKS);
  const names = process.argv.length > 2 ? process.argv.slice(2) : known;
  if (names.some((name) => !known.includes(name))) throw new Refusal(`Pick from: ${known.join(', ')}.`);
  await generate();
  const failed = [];
  for (const name of names) {
    console.log(`== ${name}`);
    if (!(await CHECKS[name]())) failed.push(name);
  }
  if (failed.length) throw new Refusal(`Failed: ${failed.join(', ')}`);
});
