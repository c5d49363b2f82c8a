import { ALERT_ROUTES } from './alert-routes';
import { BENCHMARK_ROUTES } from './benchmark-routes';
import { FLEET_ROUTES } from './fleet-routes';
import { PLAN_ROUTES } from './plan-routes';
import { REPORT_ROUTES } from './report-routes';
import type { Route } from './route';
import { TARGET_ROUTES } from './target-routes';

export const ROUTES: Route[] = [
  ...FLEET_ROUTES,
  ...BENCHMARK_ROUTES,
  ...ALERT_ROUTES,
  ...PLAN_ROUTES,
  ...REPORT_ROUTES,
  ...TARGET_ROUTES,
];
