import type { Route } from '../route.ts';

export const EDITOR_ROUTES: Route[] = [];
