import { readFileSync } from 'node:fs';
import type { Measurement } from '../measurement';
import * as written from './fixtures/written';
import { parseOutput } from './index';

export const fixture = (name: string): string =>
  readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');

export const runsOf = (paste: string | Uint8Array): Measurement[] =>
  parseOutput(typeof paste === 'string' ? Buffer.from(paste) : paste).runs;

const RECORDED = [
  'pgbench-progress.txt',
  'pgbench-scripts.txt',
  'sysbench-oltp.txt',
  'sysbench-fileio.txt',
  'fio.txt',
  'fio-json.txt',
  'fio.terse',
  'fio-5.terse',
  'bonnie.txt',
  'ping.txt',
];

/** One complete run each. */
export const OUTPUTS: [string, string][] = [
  ...RECORDED.map((name): [string, string] => [name, fixture(name)]),
  ...Object.entries(written),
];

const prefixed = (prefix: string) => (text: string) => text.replace(/^/gm, prefix);
const utf16 = (text: string): Buffer => Buffer.from(text, 'utf16le');

/** Ways in which a terminal, a log, an editor or a web page changes an output. */
export const PASTES: Record<string, (text: string) => string | Uint8Array> = {
  'as it is': (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  BOM: (text) => `\ufeff${text}`,
  'UTF-16 LE': (text) => utf16(`\ufeff${text}`),
  'UTF-16 BE': (text) => utf16(`\ufeff${text}`).swap16(),
  'UTF-16 LE without BOM': utf16,
  'UTF-16 BE without BOM': (text) => utf16(text).swap16(),
  'blank lines': (text) => `\n\n${text.replaceAll('\n', '\n \n\n')}`,
  'no last line end': (text) => text.trimEnd(),
  'non-breaking spaces': (text) => text.replaceAll(' ', '\u00a0'),
  indented: prefixed('\t  '),
  quoted: prefixed('> '),
  coloured: (text) => text.replace(/^.*$/gm, '\u001b[1;32m$&\u001b[0m'),
  timestamps: prefixed('2026-03-04T05:06:07.123456789Z '),
  'kubectl prefix': prefixed('[pod/bench-x7/main] 2026-03-04T05:06:07+01:00 '),
  'Compose prefix': prefixed('bench-1  | '),
  'in prose': (text) => `Our {first} try:\n\`\`\`console\nme@db:~$ ./run.sh\n${text}\n\`\`\`\nNot bad.`,
};
