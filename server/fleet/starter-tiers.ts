import type { TierDefinition } from '../model/target';

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** Strongest first. A daily copy gets 26 hours, as it needs time to become usable. */
export const STARTER_TIERS: TierDefinition[] = [
  {
    name: 'critical',
    description: 'Loses nothing with a zone, and little with the cluster or to corruption.',
    targets: {
      pod: { rpoSeconds: 0, rtoSeconds: 5 * MINUTE },
      node: { rpoSeconds: 0, rtoSeconds: 30 * MINUTE },
      zone: { rpoSeconds: 0, rtoSeconds: 30 * MINUTE },
      cluster: { rpoSeconds: HOUR, rtoSeconds: 8 * HOUR },
      corruption: { rpoSeconds: HOUR, rtoSeconds: 8 * HOUR },
    },
    objective: 0.999,
    responseSeconds: 10 * MINUTE,
    minReachSeconds: 12 * HOUR,
  },
  {
    name: 'standard',
    description: 'Has a daily copy that outlives its zone and its cluster.',
    targets: {
      pod: { rpoSeconds: MINUTE, rtoSeconds: 15 * MINUTE },
      node: { rpoSeconds: 26 * HOUR, rtoSeconds: 12 * HOUR },
      zone: { rpoSeconds: 26 * HOUR, rtoSeconds: 12 * HOUR },
      cluster: { rpoSeconds: 26 * HOUR, rtoSeconds: DAY },
      corruption: { rpoSeconds: 26 * HOUR, rtoSeconds: DAY },
    },
    objective: 0.99,
    responseSeconds: 30 * MINUTE,
  },
  {
    name: 'basic',
    description: 'Outlives its pod and its node. Promises no backup.',
    targets: {
      pod: { rpoSeconds: MINUTE, rtoSeconds: HOUR },
      node: { rpoSeconds: 26 * HOUR, rtoSeconds: DAY },
    },
    objective: 0.95,
    responseSeconds: 2 * HOUR,
  },
];
