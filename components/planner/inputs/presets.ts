import { targetPath } from './fields';
import type { Texts } from './typed-request';

export interface Preset {
  name: string;
  description: string;
  texts: Texts;
}

export const PRESETS: Preset[] = [
  {
    name: 'Orders',
    description: 'PostgreSQL that may lose nothing with a zone, and 15 minutes to corruption.',
    texts: {
      'workload.engine': 'postgresql',
      'workload.sizeGiB': '200 GiB',
      'workload.changeGiBPerDay': '20 GiB',
      'workload.tps': '800',
      [targetPath('zone', 'rpo')]: '0',
      [targetPath('corruption', 'rpo')]: '15 min',
    },
  },
  {
    name: 'Catalog',
    description: 'A database that changes slowly, and may lose an hour.',
    texts: {
      'workload.engine': 'postgresql',
      'workload.sizeGiB': '200 GiB',
      'workload.changeGiBPerDay': '2 GiB',
      'workload.tps': '50',
      [targetPath('zone', 'rpo')]: '1 h',
      [targetPath('corruption', 'rpo')]: '1 h',
    },
  },
  {
    name: 'Uploads',
    description: 'A large volume that has to outlive its region, and ransomware.',
    texts: {
      'workload.engine': 'volume',
      'workload.sizeGiB': '1.5 TiB',
      'workload.changeGiBPerDay': '15 GiB',
      [targetPath('region', 'rpo')]: '4 h',
      [targetPath('ransomware', 'rpo')]: '1 d',
      reachSeconds: '14 d',
    },
  },
];
