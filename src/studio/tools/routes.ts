import type { Route } from '../route.ts';

export const TOOL_ROUTES: Route[] = [];
