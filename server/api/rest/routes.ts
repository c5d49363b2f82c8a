import { ALERT_ROUTES } from './alert-routes';
import { BENCHMARK_ROUTES } from './benchmark-routes';
import { FLEET_ROUTES } from './fleet-routes';
import { PLAN_ROUTES } from './plan-routes';
import type { Route } from './route';

export const ROUTES: Route[] = [...FLEET_ROUTES, ...BENCHMARK_ROUTES, ...ALERT_ROUTES, ...PLAN_ROUTES];
