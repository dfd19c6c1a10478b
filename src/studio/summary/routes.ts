import { filtering } from '../filters/filtering.ts';
import { route, type Route } from '../route.ts';
import { summaryPage } from './summary-page.ts';
import { textsPage } from './texts-page.ts';

export const SUMMARY_ROUTES: Route[] = [
  route('form', 'GET', '/summary', filtering('/summary', summaryPage)),
  route('form', 'GET', '/summary/texts', filtering('/summary/texts', textsPage)),
];
