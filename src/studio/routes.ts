import { ACCESS_ROUTES } from './access/routes.ts';
import { FORM_ACCESS_ROUTES } from './access/form-routes.ts';
import { DELIVERY_ROUTES } from './delivery/routes.ts';
import { EDITOR_ROUTES } from './editor/routes.ts';
import { EXPORT_ROUTES } from './export/routes.ts';
import { FLOW_ROUTES } from './flow/routes.ts';
import { INBOX_ROUTES } from './inbox/routes.ts';
import type { Route } from './route.ts';
import { SUMMARY_ROUTES } from './summary/routes.ts';
import { TOOL_ROUTES } from './tools/routes.ts';

export const ROUTES: Route[] = [
  ...ACCESS_ROUTES,
  ...FORM_ACCESS_ROUTES,
  ...INBOX_ROUTES,
  ...SUMMARY_ROUTES,
  ...EXPORT_ROUTES,
  ...EDITOR_ROUTES,
  ...FLOW_ROUTES,
  ...DELIVERY_ROUTES,
  ...TOOL_ROUTES,
];
