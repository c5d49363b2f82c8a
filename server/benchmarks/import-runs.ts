import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { z } from 'zod';
import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import type { Prisma } from '../platform/generated/client';
import type { agentRunSchema, importSchema, RunContext } from './context';
import { OUTPUT_LIMIT_BYTES, parseOutput } from './parsers';

export interface Provenance {
  ranAt: Instant;
  context: RunContext;
  label?: string;
  experiment?: string;
  round?: number;
  baseline?: boolean;
  clusterId?: string;
  workloadId?: string;
  pushKey?: string;
}

export async function requireWorkload(db: OrgDb, id: string | null | undefined): Promise<void> {
  if (id && !(await db.prisma.workload.count({ where: { id } }))) {
    throw new AppError('not-found', 'There is no such workload.', 'workloadId');
  }
}

/** Stores an output and every run in it, or nothing. Returns the runs' ids in order. */
export async function storeOutput(
  db: OrgDb,
  body: Uint8Array,
  { pushKey, ranAt, round, ...shared }: Provenance,
): Promise<string[]> {
  if (body.length > OUTPUT_LIMIT_BYTES) {
    throw new AppError('too-large', `The output is over the limit of ${OUTPUT_LIMIT_BYTES / 1024 ** 2} MiB.`);
  }
  const { text, runs } = parseOutput(body);
  const { organisationId } = db;
  const data = runs.map(({ tool, incomplete, metrics, settings, ...details }, index) => ({
    ...shared,
    organisationId,
    tool,
    incomplete,
    round: runs.length === 1 ? round : undefined,
    // A millisecond apart, so that they stay in the order in which they were printed.
    ranAt: new Date(ranAt + index),
    metrics: { ...metrics },
    settings,
    details: details as unknown as Prisma.InputJsonObject,
  }));
  const select = { runs: { select: { id: true }, orderBy: { ranAt: 'asc' } } } as const;
  const gzipped = new Uint8Array(await promisify(gzip)(text, { level: 3 }));
  const output = await db.prisma.benchmarkOutput
    .create({
      data: {
        organisationId,
        pushKey,
        gzipped,
        bytes: Buffer.byteLength(text),
        runs: { createMany: { data } },
      },
      select,
    })
    .catch((error: unknown) => {
      const repeated = pushKey && (error as { code?: string }).code === 'P2002';
      if (!repeated) throw error;
      return db.prisma.benchmarkOutput.findFirstOrThrow({ where: { pushKey }, select });
    });
  return output.runs.map(({ id }) => id);
}

export async function importOutput(
  db: OrgDb,
  body: Uint8Array,
  input: z.output<typeof importSchema>,
  now: Instant,
): Promise<string[]> {
  const { workloadId, label, experiment, round, ...context } = input;
  await requireWorkload(db, workloadId);
  return storeOutput(db, body, { workloadId, label, experiment, round, context, ranAt: now });
}

export async function receiveAgentRun(
  db: OrgDb,
  clusterId: string,
  run: z.output<typeof agentRunSchema>,
  now: Instant,
): Promise<string[]> {
  const { id, output, workload, ranAt, ...rest } = run;
  // A workload that has not been reported yet is no reason to lose the result.
  const known = workload && (await db.prisma.workload.findFirst({ where: { clusterId, ...workload } }));
  return storeOutput(db, Buffer.from(output), {
    ...rest,
    clusterId,
    workloadId: known?.id,
    ranAt: Math.max(0, Math.min(Date.parse(ranAt), now)),
    pushKey: `${clusterId} ${id}`,
  });
}
