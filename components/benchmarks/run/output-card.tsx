import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Failure } from '@/components/api/loaded';
import { useTRPCClient } from '@/components/api/trpc';
import { formatBytes } from '@/components/format/quantity';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { saveText } from '@/components/ui/save-text';
import type { RunDetail } from '@/server/benchmarks/views';

export function OutputCard({ run: { id, tool, output, outputBytes } }: { run: RunDetail }): ReactNode {
  const client = useTRPCClient();
  const download = useMutation({
    async mutationFn() {
      const text = await client.benchmarks.output.query({ id });
      saveText(`${tool}-${id}.txt`, text);
    },
  });
  const shownBytes = new Blob([output]).size;
  return (
    <Card
      title="Raw output"
      description={
        shownBytes < outputBytes
          ? `The first ${formatBytes(shownBytes)} of ${formatBytes(outputBytes)}.`
          : formatBytes(outputBytes)
      }
      flush
      actions={
        <Button busy={download.isPending} onClick={() => download.mutate()}>
          <Download />
          Download
        </Button>
      }
    >
      <Failure error={download.error} />
      <pre
        tabIndex={0}
        className="max-h-96 overflow-auto bg-canvas px-4 py-3 font-mono text-xs leading-5 -outline-offset-2"
      >
        {output}
      </pre>
    </Card>
  );
}
