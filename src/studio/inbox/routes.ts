import { askingFirst } from '../confirm.ts';
import { filtering } from '../filters/filtering.ts';
import { once } from '../once.ts';
import { route, taking, type Route } from '../route.ts';
import { changeMany, changeOne, postNote } from './actions.ts';
import { askToDelete, deleteChosen } from './delete.ts';
import { downloadUpload } from './download.ts';
import { inboxPage } from './inbox-page.ts';
import { jobPage, postStop } from './job-page.ts';
import { askAboutMatching, postMatching } from './matching.ts';
import { submissionPage } from './submission-page.ts';

export const INBOX_ROUTES: Route[] = [
  route('form', 'GET', '', filtering('', inboxPage)),
  once(route('form', 'POST', '/status', changeMany)),
  once(route('form', 'POST', '/delete', deleteChosen)),
  ...askingFirst('form', '/matching', askAboutMatching, postMatching),
  route('form', 'GET', '/matching/progress', jobPage, 'owner'),
  route('form', 'POST', '/matching/progress', postStop),
  route('submission', 'GET', '', submissionPage),
  route('submission', 'GET', '/files/:file', downloadUpload),
  route('submission', 'GET', '/delete', (visit) => askToDelete(visit, [visit.submission.id]), 'owner'),
  route('submission', 'POST', '/status', changeOne),
  once(taking('note', route('submission', 'POST', '/notes', postNote))),
];
