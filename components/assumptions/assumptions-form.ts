import { z } from 'zod';
import { exactDuration } from '@/components/format/duration-text';
import { durationText, positiveNumberText } from '@/components/format/form-values';
import type { Assumptions } from '@/server/model/target';
import type { Range } from '@/server/model/vocabulary';

const MIB = 1024 ** 2;
const GIB = 1024 ** 3;

type RangeText = Record<keyof Range, string>;

function rangeOf(end: z.ZodType<number, string>): z.ZodType<Range, RangeText> {
  return z.object({ low: end, high: end }).refine(({ low, high }) => low <= high, {
    path: ['high'],
    message: 'This is below the start of the range.',
  });
}

const durations = rangeOf(durationText);
const rates = rangeOf(positiveNumberText.transform((mebibytes) => Math.round(mebibytes * MIB)));

/** From what was typed to seconds and bytes. */
export const assumptionsForm = z.object({
  detectSeconds: durations,
  responseSeconds: durationText,
  restartSeconds: durations,
  promoteSeconds: durations,
  reconnectSeconds: durations,
  rebuildClusterSeconds: durations,
  restoreBytesPerSecond: rates,
  replayBytesPerSecond: rates,
  sizeBytes: positiveNumberText.transform((gibibytes) => Math.round(gibibytes * GIB)),
});

const inUnits = (bytes: number, unit: number): string => String(Number((bytes / unit).toFixed(4)));
const durationsText = ({ low, high }: Range): RangeText => ({
  low: exactDuration(low),
  high: exactDuration(high),
});
const ratesText = ({ low, high }: Range): RangeText => ({ low: inUnits(low, MIB), high: inUnits(high, MIB) });

export function toAssumptionsForm(assumptions: Assumptions): z.input<typeof assumptionsForm> {
  return {
    detectSeconds: durationsText(assumptions.detectSeconds),
    responseSeconds: exactDuration(assumptions.responseSeconds),
    restartSeconds: durationsText(assumptions.restartSeconds),
    promoteSeconds: durationsText(assumptions.promoteSeconds),
    reconnectSeconds: durationsText(assumptions.reconnectSeconds),
    rebuildClusterSeconds: durationsText(assumptions.rebuildClusterSeconds),
    restoreBytesPerSecond: ratesText(assumptions.restoreBytesPerSecond),
    replayBytesPerSecond: ratesText(assumptions.replayBytesPerSecond),
    sizeBytes: inUnits(assumptions.sizeBytes, GIB),
  };
}
