import { AppError } from '@/server/platform/errors';
import type { Measurement } from '../measurement';
import { bonnie } from './bonnie';
import { dbench } from './dbench';
import { decode } from './decode';
import { fioJson } from './fio/json';
import { fioTerse } from './fio/terse';
import { fioText } from './fio/text';
import { kubestrJson, kubestrText } from './kubestr';
import { OUTPUT_LIMIT_BYTES, refuseOver, RUN_LIMIT } from './limits';
import { streamsOf } from './lines';
import { pgbench } from './pgbench';
import { ping } from './ping';
import type { Found, Line, Reader } from './reader';
import { storable } from './storable';
import { sysbench } from './sysbench';

export { OUTPUT_LIMIT_BYTES };

const FORMATS: Record<string, Reader[]> = {
  'pgbench, ysql_bench': [pgbench],
  'sysbench (OLTP or fileio)': [sysbench],
  'fio (text, JSON or terse)': [fioText, fioJson, fioTerse],
  'Kubestr (text or JSON)': [kubestrText, kubestrJson],
  dbench: [dbench],
  'bonnie++ (table or CSV)': [bonnie],
  ping: [ping],
};

const UNDERSTOOD = `Highwater reads the output of ${new Intl.ListFormat('en-GB').format(Object.keys(FORMATS))}.`;

function runsIn(lines: Line[]): Found[] {
  const found = Object.values(FORMATS).flatMap((readers) => readers.flatMap((read) => read(lines)));
  let enclosedUntil = 0;
  return found
    .sort((a, b) => a.at - b.at)
    .filter(({ at, run, enclosesUntil = 0 }) => {
      if (run.tool === 'fio' && at < enclosedUntil) return false;
      enclosedUntil = enclosesUntil;
      return true;
    });
}

const isBare = ({ incomplete, metrics, progress }: Measurement): boolean =>
  incomplete !== undefined && progress.length === 0 && Object.keys(metrics).length === 0;

/** Every run in a paste or file, in order, and the text to keep with them. */
export function parseOutput(body: Uint8Array): { text: string; runs: Measurement[] } {
  if (body.length > OUTPUT_LIMIT_BYTES)
    throw new AppError(
      'invalid',
      `The output is larger than ${OUTPUT_LIMIT_BYTES / 2 ** 20} MiB. Import it in parts.`,
    );
  const text = decode(body);
  const found: Found[] = [];
  for (const lines of streamsOf(text))
    for (const run of runsIn(lines)) refuseOver(RUN_LIMIT, found.push(run), 'runs');
  const runs = found.sort((a, b) => a.at - b.at).map(({ run }) => storable(run));

  const [first] = runs;
  if (!first) {
    const cause = text.trim() === '' ? 'The output is empty.' : 'No benchmark result was found in this text.';
    throw new AppError('invalid', `${cause} ${UNDERSTOOD}`);
  }
  if (runs.every(isBare))
    throw new AppError(
      'invalid',
      `This ${first.tool} output holds no result. ${first.incomplete} ${UNDERSTOOD}`,
    );
  return { text, runs };
}
