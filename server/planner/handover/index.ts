import type { PlanInputs } from '../inputs';
import type { Option, Recipe } from '../plan-types';
import type { Handout, Job, Sheet } from './job';
import { linstor } from './linstor';
import { logFirst } from './log-first';
import { mysql } from './mysql';
import { blanksIn, labelOf, workloadName } from './names';
import { portworx } from './portworx';
import { postgres } from './postgres';
import { regionalDisk } from './regional-disk';
import { exportsToBucket, snapshots } from './restore-points';
import { rook } from './rook';
import { xCluster, yugabyte } from './yugabyte';

export type { Handout } from './job';

const WRITERS: { [Kind in Recipe['kind']]: (job: Job<Kind>) => Sheet[] } = {
  'regional-disk': regionalDisk,
  'portworx-metro': portworx,
  'portworx-async': portworx,
  drbd: linstor,
  ceph: rook,
  postgres,
  'wal-archive': postgres,
  mysql,
  yugabyte,
  xcluster: xCluster,
  snapshots,
  export: exportsToBucket,
  'log-first': logFirst,
  existing: () => [],
};

const EXTENSIONS = { yaml: 'yaml', ini: 'conf', shell: 'sh', text: 'txt' };

const write = <Kind extends Recipe['kind']>(kind: Kind, job: Job<Kind>): Sheet[] => WRITERS[kind](job);

/** The files that set up an option. What runs today needs none. */
export function handOver(
  option: Option,
  inputs: PlanInputs,
  subject: { name: string; namespace: string },
): Handout[] {
  const name = workloadName(subject.name);
  const namespace = labelOf(subject.namespace.trim() || 'default');
  return option.blocks.flatMap((block) =>
    write(block.recipe.kind, { block, recipe: block.recipe, option, inputs, name, namespace }).map(
      ({ file, notes, ...sheet }): Handout => {
        const blanks = blanksIn(sheet.text);
        return {
          block: block.name,
          alternative: false,
          ...sheet,
          filename: `${name}-${file}.${EXTENSIONS[sheet.language]}`,
          notes: blanks.length > 0 ? [...notes, `Fill in ${blanks.join(', ')}.`] : notes,
        };
      },
    ),
  );
}
