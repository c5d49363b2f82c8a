import { CUT_SHORT, draftRuns, metrics, type Reader, type Rule } from './reader';

const RULES: Rule<undefined>[] = [
  {
    pattern: /^(\d+) packets transmitted, (\d+) (?:packets )?received/,
    stage: 0,
    read({ run }, [sent, received]) {
      run.metrics.transactions = Number(received);
      run.metrics.failedTransactions = Math.max(0, Number(sent) - Number(received));
    },
  },
  {
    pattern:
      /^(?:rtt|round-trip) min\/avg\/max(?:\/[\w-]+)? = ([\d.]+)\/([\d.]+)\/([\d.]+)(?:\/([\d.]+)|\/nan)? ms/,
    stage: 1,
    read: metrics('latencyMinMs', 'latencyAvgMs', 'latencyMaxMs', 'latencyStddevMs'),
  },
];

export const ping: Reader = (lines) => {
  const drafts = draftRuns(lines, RULES, 'rtt', () => undefined);
  for (const { run } of drafts)
    if (run.metrics.latencyAvgMs === undefined)
      run.incomplete = run.metrics.transactions === 0 ? 'No packet came back.' : CUT_SHORT;
  return drafts;
};
