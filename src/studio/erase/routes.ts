import { askingFirst } from '../confirm.ts';
import { route, withinReach, type Route } from '../route.ts';
import { erasuresPage } from './log-page.ts';
import { askToErasePart, postErasePart } from './parts.ts';
import { askToEraseWholes, postEraseWholes } from './wholes.ts';

export const ERASE_ROUTES: Route[] = [
  withinReach(route('workspace', 'GET', '/erasures', erasuresPage, 'owner')),
  ...askingFirst('workspace', '/erase', askToEraseWholes, postEraseWholes).map(withinReach),
  ...askingFirst('submission', '/erase', askToErasePart, postErasePart),
];
