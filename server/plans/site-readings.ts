import type { Copy } from '../model/facts';
import { INSTALLABLE, type Installable, type Provider } from '../planner/inputs';
import { reading, type Readings } from './readings';
import type { Surroundings } from './surroundings';

const COMPASS = '(?:north|south|east|west|central)';

/** How each cloud names its regions and zones. */
const NAMING: [Provider, RegExp][] = [
  ['aws', new RegExp(`^[a-z]{2}(?:-gov)?-${COMPASS}{1,2}-\\d[a-z]?$`)],
  ['gcp', new RegExp(`^[a-z]+-${COMPASS}{1,2}\\d{1,2}(?:-[a-z])?$`)],
  [
    'azure',
    new RegExp(
      `^(?:${COMPASS}{1,2}(?:us|europe|asia|india)|(?:uk|uae|australia|brazil|canada|france|germany|israel|italy|japan|korea|mexico|norway|poland|qatar|southafrica|spain|sweden|switzerland)${COMPASS}{1,2})\\d?(?:-\\d)?$`,
    ),
  ],
];

const SIGNS: Record<Installable, RegExp> = {
  Velero: /velero/i,
  Kasten: /kasten|k10/i,
  CloudNativePG: /cnpg|cloudnative-?pg/i,
  Crunchy: /crunchy/i,
  Patroni: /patroni|spilo/i,
  LINSTOR: /linstor|drbd|piraeus/i,
  Portworx: /portworx|\bpxd\b/i,
  Ceph: /ceph|\brook\b/i,
  Kafka: /kafka|strimzi/i,
};

/** Every cloud region that has zones has at least this many, whether or not data is kept in each. */
const CLOUD_ZONES = 3;

/** `signs` are the names of the workload's own sources and labels. */
export function siteReadings(primaries: Copy[], signs: string[], around: Surroundings): Readings<'site'> {
  const names = primaries
    .flatMap(({ place }) => [place?.region ?? [], place?.zone ?? []].flat())
    .filter((name) => name !== '*');
  const [cloud] = NAMING.find(([, naming]) => names.some((name) => naming.test(name))) ?? [];
  const onNetwork = primaries.length > 0 && primaries.every(({ place }) => place?.node === '*');
  const replicated = primaries.some(({ storage }) => storage !== undefined);
  const onPremises = !cloud && names.length > 0;
  const disk = replicated || (onNetwork && onPremises) ? 'software' : onNetwork ? 'provider' : 'local';
  const seen = [...around.software, ...signs];
  // A single zone in use says nothing of how many there are.
  const counted = around.zones.length >= (cloud ? CLOUD_ZONES : 2);
  return {
    provider: reading(cloud ?? (onPremises ? 'on-prem' : undefined), `Inferred from the name "${names[0]}".`),
    disk: reading(
      primaries.length > 0 ? disk : undefined,
      "Inferred from what the primary's volume outlives.",
    ),
    zones: reading(counted ? around.zones.length : undefined, 'The zones in which its cluster keeps data.'),
    installed: reading(
      INSTALLABLE.filter((product) => seen.some((name) => SIGNS[product].test(name))),
      'Inferred from the sources and drivers that are seen in its cluster.',
    ),
  };
}
