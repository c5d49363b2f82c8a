import type { LoadedServer } from './loaded-server';

export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** The goal, where there is one. */
  under?: number;
}

export interface Rig {
  /** The built server with the simulated fleet in it. Started once, and only if a benchmark asks. */
  loadedServer(): Promise<LoadedServer>;
}

/** Throws if the product gives a wrong answer, however quickly. */
export type Benchmark = (rig: Rig) => Promise<Figure[]>;
