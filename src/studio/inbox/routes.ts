import type { Route } from '../route.ts';

export const INBOX_ROUTES: Route[] = [];
