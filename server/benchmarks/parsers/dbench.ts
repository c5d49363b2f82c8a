import { inTurn } from './combine';
import { CUT_SHORT, draftRuns, type Reader, type Rule } from './reader';
import { scaled } from './units';

const [TESTING, SUMMARY] = [0, 1];
const IOPS = '(\\d+(?:\\.\\d+)?[kM]?)?';
const BANDWIDTH = '(?:([\\d.]+\\w{1,3})/s)?';

const iops = (text: string): number | undefined => scaled(text, 1000) || undefined;
const bytes = (text: string): number | undefined => scaled(text, 1024) || undefined;

const RULES: Rule<{ full: boolean }>[] = [
  { pattern: /^Testing Read Latency\.\.\./, read: ({ state }) => (state.full = true) },
  { pattern: /^Testing Read IOPS\.\.\./, stage: TESTING, read: (draft) => (draft.enclosesUntil = Infinity) },
  {
    pattern: new RegExp(`^Random Read/Write IOPS: ${IOPS}/${IOPS}\\. BW: ${BANDWIDTH} ?/ ?${BANDWIDTH}`),
    stage: SUMMARY,
    read(draft, [reads, writes, read, written], { at }) {
      draft.enclosesUntil = at;
      if (!reads || !writes || !read || !written) draft.run.incomplete = 'A test of dbench gave no figure.';
      draft.run.jobs.push({
        name: 'Random',
        metrics: {
          readIops: iops(reads),
          writeIops: iops(writes),
          readBytesPerSecond: bytes(read),
          writeBytesPerSecond: bytes(written),
        },
      });
    },
  },
  {
    pattern: /^Average Latency \(usec\) Read\/Write: ?([\d.]*)\/?([\d.]*)/,
    stage: SUMMARY,
    read({ run }, [read, write]) {
      if (read) run.jobs.push({ name: 'Read latency', metrics: { latencyAvgMs: Number(read) / 1000 } });
      if (write) run.jobs.push({ name: 'Write latency', metrics: { latencyAvgMs: Number(write) / 1000 } });
    },
  },
  {
    pattern: new RegExp(`^Sequential Read/Write: ${BANDWIDTH} ?/ ?${BANDWIDTH}`),
    stage: SUMMARY,
    read: ({ run }, [read, written]) =>
      run.jobs.push({
        name: 'Sequential',
        metrics: { readBytesPerSecond: bytes(read), writeBytesPerSecond: bytes(written) },
      }),
  },
  {
    pattern: new RegExp(`^Mixed Random Read/Write IOPS: ${IOPS}/${IOPS}`),
    stage: SUMMARY,
    read: ({ run }, [reads, writes]) =>
      run.jobs.push({ name: 'Mixed', metrics: { readIops: iops(reads), writeIops: iops(writes) } }),
  },
];

/** dbench runs fio several times and prints each output before its own summary. */
export const dbench: Reader = (lines) => {
  const drafts = draftRuns(lines, RULES, 'dbench', () => ({ full: false }));
  for (const { run, state } of drafts) {
    const [first, last] = [run.jobs[0], run.jobs.at(-1)];
    // A quick run has only the first line.
    if (first?.name !== 'Random' || ((state.full || last !== first) && last?.name !== 'Mixed'))
      run.incomplete ??= CUT_SHORT;
    run.metrics = inTurn(run.jobs.filter(({ name }) => name !== 'Mixed').map(({ metrics }) => metrics));
  }
  return drafts;
};
