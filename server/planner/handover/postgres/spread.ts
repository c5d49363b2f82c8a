import { TOPOLOGY } from '../job';
import { sharesZones, type Layout } from './layout';

/** The label on which no two members may agree. */
export const apartKeyOf = (layout: Layout): string =>
  TOPOLOGY[layout.group?.spread === 'zone' && !sharesZones(layout) ? 'zone' : 'node'];

/** With more members than zones, one in each would leave a pod unscheduled. */
export function evenSpreadOf(layout: Layout, matchLabels: Record<string, string>): object[] | undefined {
  if (!sharesZones(layout)) return undefined;
  return [
    {
      maxSkew: 1,
      topologyKey: TOPOLOGY.zone,
      whenUnsatisfiable: 'DoNotSchedule',
      labelSelector: { matchLabels },
    },
  ];
}
