import { copyName, type Place } from '@/server/model/facts';
import type { Assessment, CopyState } from '@/server/model/results';

export const CONSISTENCY_LABEL: Record<NonNullable<CopyState['consistency']>, string> = {
  application: 'Application-consistent',
  crash: 'Crash-consistent',
  none: 'Not known to be consistent',
};

/** Datasets may reuse a copy's id, so the likelier one is searched first. */
export function nameOfCopy({ datasets }: Assessment, copyId: string, datasetId: string | null): string {
  const copy = [...datasets.filter(({ id }) => id === datasetId), ...datasets]
    .flatMap(({ copies }) => copies)
    .find(({ id }) => id === copyId);
  return copy ? copyName(copy) : copyId;
}

export function describePlace(place: Place): string {
  const named = [place.region, place.zone, place.node].filter((name) => name !== undefined && name !== '*');
  const where = named.join(' / ') || (place.region === '*' ? 'No single region' : 'Place not known');
  return isOutsideCluster(place) ? `${where}, outside the cluster` : where;
}

export function isOutsideCluster({ cluster }: Place): boolean {
  return cluster !== undefined && cluster !== 'self';
}
