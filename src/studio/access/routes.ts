import type { Route } from '../route.ts';

export const ACCESS_ROUTES: Route[] = [];
