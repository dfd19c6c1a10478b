import type { Route } from '../route.ts';

export const SUMMARY_ROUTES: Route[] = [];
