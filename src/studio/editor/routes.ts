import { route, taking, type Route } from '../route.ts';
import { checkText, discardDraft, downloadText, openDraft, openEditor, postEditor } from './actions.ts';
import { createForm, newFormPage } from './new-form.ts';

export const EDITOR_ROUTES: Route[] = [
  route('form', 'GET', '/edit', (visit) => openEditor(visit, visit.form.handle)),
  taking(
    'definition',
    route('form', 'POST', '/edit', (visit) => postEditor(visit, visit.form.handle)),
  ),
  taking(
    'definition',
    route('form', 'POST', '/edit/check', (visit) => checkText(visit, visit.form.handle)),
  ),
  route('form', 'GET', '/edit/download', (visit) => downloadText(visit, visit.form.handle)),
  route('form', 'POST', '/edit/discard', (visit) => discardDraft(visit, visit.form.handle)),
  route('workspace', 'GET', '/new', (visit) => newFormPage(visit), 'owner'),
  route('workspace', 'POST', '/new', createForm),
  route('workspace', 'GET', '/drafts/:handle', (visit) => openDraft(visit, visit.params.handle!)),
  taking(
    'definition',
    route('workspace', 'POST', '/drafts/:handle', (visit) => postEditor(visit, visit.params.handle!)),
  ),
  taking(
    'definition',
    route('workspace', 'POST', '/drafts/:handle/check', (visit) => checkText(visit, visit.params.handle!)),
  ),
  route('workspace', 'GET', '/drafts/:handle/download', (visit) => downloadText(visit, visit.params.handle!)),
  route('workspace', 'POST', '/drafts/:handle/discard', (visit) => discardDraft(visit, visit.params.handle!)),
];
