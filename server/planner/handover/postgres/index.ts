import type { Job, Sheet } from '../job';
import { cloudNativePg } from './cloudnative-pg';
import { crunchy } from './crunchy';
import { layoutOf, type Layout } from './layout';
import { patroni } from './patroni';
import { pgBackRest } from './pgbackrest';
import { plain } from './plain';

const PRODUCTS = { CloudNativePG: cloudNativePg, Crunchy: crunchy, Patroni: patroni, plain };
type Product = keyof typeof PRODUCTS;

const MANAGERS = ['CloudNativePG', 'Crunchy', 'Patroni'] as const;

function ownProduct({ group, distant, job }: Layout): Product {
  const found = MANAGERS.find((name) =>
    group ? group.product.endsWith(name) : job.inputs.site.installed.includes(name),
  );
  return found ?? (distant ? 'Patroni' : 'plain');
}

/** The first of an option's PostgreSQL blocks writes for all of them. */
export function postgres(job: Job): Sheet[] {
  const layout = layoutOf(job);
  if (layout.blocks[0] !== job.block) return [];
  const own = ownProduct(layout);
  // An operator's members all run in one Kubernetes cluster.
  const able: Product[] = layout.group?.spread === 'region' ? ['Patroni', 'plain'] : [...MANAGERS, 'plain'];
  const sheets = able.flatMap((product) =>
    PRODUCTS[product](layout).map((sheet) => ({ ...sheet, alternative: product !== own })),
  );
  if (layout.archive)
    sheets.push({ ...pgBackRest(layout, layout.archive), alternative: own !== 'Patroni' && own !== 'plain' });
  const block = layout.blocks.map(({ name }) => name).join(' + ');
  return sheets
    .map((sheet) => ({ ...sheet, block }))
    .sort((a, b) => Number(a.alternative) - Number(b.alternative));
}
