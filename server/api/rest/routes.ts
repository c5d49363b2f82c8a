import { FLEET_ROUTES } from './fleet-routes';
import type { Route } from './route';

export const ROUTES: Route[] = [...FLEET_ROUTES];
