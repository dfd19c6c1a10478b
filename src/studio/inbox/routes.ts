import { route, taking, type Route } from '../route.ts';
import { changeMany, changeOne, note } from './actions.ts';
import { askToDelete, deleteChosen } from './delete.ts';
import { download } from './download.ts';
import { formsPage } from './forms-page.ts';
import { inboxPage } from './inbox-page.ts';
import { submissionPage } from './submission-page.ts';

export const INBOX_ROUTES: Route[] = [
  route('workspace', 'GET', '', formsPage),
  route('form', 'GET', '', inboxPage),
  route('form', 'POST', '/status', changeMany),
  route('form', 'POST', '/delete', deleteChosen),
  route('submission', 'GET', '', submissionPage),
  route('submission', 'GET', '/files/:file', download),
  route('submission', 'GET', '/delete', (visit) => askToDelete(visit, [visit.submission.id]), 'owner'),
  route('submission', 'POST', '/status', changeOne),
  taking('note', route('submission', 'POST', '/notes', note)),
];
