import type { Route } from '../route.ts';

export const EXPORT_ROUTES: Route[] = [];
