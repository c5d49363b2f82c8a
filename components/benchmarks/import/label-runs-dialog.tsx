import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { Failure } from '@/components/api/loaded';
import { useTRPCClient } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Field, Input } from '@/components/ui/field';
import { compareLink } from '../compare/compare-link';
import { RunMarks } from '../runs/run-marks';
import { describeThroughput } from '../wording';
import type { ImportedRun } from './import-dialog';

/** The ids of each set-up's runs. A run with no label is a set-up of its own. */
function groupByLabel(runs: ImportedRun[], labelOf: (run: ImportedRun) => string | null): string[][] {
  const groups = new Map<string, string[]>();
  for (const run of runs) {
    const key = labelOf(run) ?? run.id;
    groups.set(key, [...(groups.get(key) ?? []), run.id]);
  }
  return [...groups.values()];
}

export function LabelRunsDialog({ runs, onClose }: { runs: ImportedRun[]; onClose: () => void }): ReactNode {
  const client = useTRPCClient();
  const router = useRouter();
  const complete = runs.filter(({ incomplete }) => incomplete === null);
  const [labels, setLabels] = useState(
    Object.fromEntries(
      runs.map(({ id, label, file }) => [id, label ?? file?.replace(/\.[a-z]+$/i, '').slice(0, 200) ?? '']),
    ),
  );
  const [baselineRun, setBaselineRun] = useState(complete[0]);
  const [name, setName] = useState('');
  const experiment = name.trim() || null;

  const labelOf = ({ id }: ImportedRun): string | null => labels[id]?.trim() || null;
  const groups = groupByLabel(
    complete.filter(({ tool }) => tool === baselineRun?.tool),
    labelOf,
  );
  const baseline = groups.find((ids) => baselineRun && ids.includes(baselineRun.id));
  const variants = groups.filter((ids) => ids !== baseline);
  const comparison = baseline && variants.length > 0 ? compareLink(baseline, variants) : null;

  const save = useMutation({
    async mutationFn(next: string | null) {
      for (const run of runs) {
        await client.benchmarks.update.mutate({
          id: run.id,
          label: labelOf(run),
          experiment,
          baseline: experiment !== null && baseline?.includes(run.id),
        });
      }
      if (next) router.push(next);
      else onClose();
    },
  });

  return (
    <Dialog
      wide
      title={`Imported ${runs.length} runs`}
      description="Label each set-up and choose the baseline. Runs with the same label count as repeats."
      onClose={onClose}
    >
      <form
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(comparison);
        }}
      >
        <ol className="divide-y border-y">
          {runs.map((run, index) => (
            <li
              key={run.id}
              className="grid grid-cols-[1fr_auto] items-center gap-x-4 gap-y-1 py-2 sm:grid-cols-[1fr_16rem_auto]"
            >
              <div className="min-w-0 max-sm:col-span-2">
                <p className="font-medium tabular-nums">
                  {describeThroughput(run.metrics)} <RunMarks run={run} />
                </p>
                <p className="truncate text-xs text-muted">
                  {run.tool} · {run.file ?? `run ${index + 1}`}
                </p>
              </div>
              <Input
                aria-label={`Label of run ${index + 1}`}
                placeholder="Label"
                maxLength={200}
                value={labels[run.id]}
                onChange={(event) => setLabels({ ...labels, [run.id]: event.target.value })}
              />
              <label className="flex h-8 items-center gap-2 text-xs">
                <input
                  type="radio"
                  name="baseline"
                  aria-label={`Baseline: run ${index + 1}`}
                  className="size-3.5 accent-accent"
                  checked={run === baselineRun}
                  disabled={run.incomplete !== null}
                  onChange={() => setBaselineRun(run)}
                />
                Baseline
              </label>
            </li>
          ))}
        </ol>
        <Field label="Experiment" hint="Give it a name to keep the comparison on the Benchmarks page.">
          <Input
            autoComplete="off"
            maxLength={200}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Failure error={save.error} />
        <DialogActions>
          <Button disabled={save.isPending} onClick={() => save.mutate(null)}>
            Save labels
          </Button>
          <Button type="submit" variant="primary" busy={save.isPending} disabled={!comparison}>
            Save and compare
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
