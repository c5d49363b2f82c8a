'use client';

import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { CommandBlock } from '@/components/ui/command-block';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { Segmented } from '@/components/ui/segmented';
import { equivalentCommand } from './equivalent-command';
import { JOB_TESTS, type JobTest } from './job-fields';
import { JobForm } from './job-form';

const TESTS = Object.entries(JOB_TESTS).map(([value, { label }]) => ({ value: value as JobTest, label }));

export default function JobDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [test, setTest] = useState<JobTest>('fio');
  const [manifest, setManifest] = useState<string | null>(null);
  return (
    <Dialog
      wide
      title="Run a benchmark"
      description="Highwater writes a Job, and you apply it. Its results appear here as it runs."
      onClose={onClose}
    >
      {/* Hidden, not removed, so that going back keeps what was typed. */}
      <div hidden={manifest !== null} className="space-y-3">
        <Segmented label="What to measure" value={test} options={TESTS} onChange={setTest} />
        <JobForm key={test} test={test} onWritten={setManifest} onClose={onClose} />
      </div>
      {manifest !== null && (
        <div className="space-y-3">
          {test !== 'rtt' && (
            <Notice tone="warn">It puts full load on the storage, and can slow whatever shares it.</Notice>
          )}
          <p>Save this as job.yaml, and follow the steps in its first lines.</p>
          <div className="max-h-80 overflow-y-auto rounded-md">
            <CommandBlock label="Job manifest" command={manifest} />
          </div>
          <p>
            Or run it on a machine that has the tool
            {test === 'fio' && ', with each volume mounted at the folder named'}:
          </p>
          <CommandBlock label="Equivalent command" command={equivalentCommand(manifest)} />
          <DialogActions>
            <Button autoFocus onClick={() => setManifest(null)}>
              Back
            </Button>
            <Button variant="primary" onClick={onClose}>
              Done
            </Button>
          </DialogActions>
        </div>
      )}
    </Dialog>
  );
}
