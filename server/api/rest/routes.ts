import { BENCHMARK_ROUTES } from './benchmark-routes';
import { FLEET_ROUTES } from './fleet-routes';
import type { Route } from './route';

export const ROUTES: Route[] = [...FLEET_ROUTES, ...BENCHMARK_ROUTES];
