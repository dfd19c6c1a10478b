import { PATHS } from '../../config/urls.ts';
import { copySummaryLink, createSummaryLink, findSummaryLink } from '../../results/sharing/links.ts';
import { revokeSummaryLinks } from '../../store/sharing/links.ts';
import { askingFirst, confirmPage, goneAlready } from '../confirm.ts';
import { showMade } from '../made.ts';
import { once } from '../once.ts';
import { redirect } from '../page.ts';
import { route, taking, type FormVisit, type Route } from '../route.ts';
import { askedLink, checkAsked } from './asked-link.ts';
import { linksPage } from './links-page.ts';
import { newLinkPage } from './new-link-page.ts';
import { previewPage } from './preview-page.ts';
import { readerPage } from './reader-page.ts';

const LINKS = '/summary/links';

function gone(visit: FormVisit): Response {
  return goneAlready(visit, visit.formUrl(LINKS), 'That link has been revoked.');
}

function showAddress(visit: FormVisit, name: string, secret: string): Promise<Response> {
  const text = visit.origin + visit.url(`${PATHS.shared}/${secret}`);
  const made = {
    message: `Anyone with this link can read “${name}”.`,
    secrets: [{ what: 'the link', text }],
  };
  return showMade(visit, made, visit.formUrl(LINKS), (notice) => linksPage(visit, notice));
}

async function postLink(visit: FormVisit): Promise<Response> {
  const { db, form, person } = visit;
  const link = await checkAsked(visit, askedLink(visit));
  if ('faults' in link) return newLinkPage(visit, link.faults);
  return showAddress(visit, link.name, await createSummaryLink(db, form.id, link, person));
}

async function postCopy(visit: FormVisit): Promise<Response> {
  const link = await findSummaryLink(visit.db, visit.form.id, visit.body.get('id') ?? '');
  return link
    ? showAddress(visit, link.name, await copySummaryLink(visit.db, link, visit.person))
    : gone(visit);
}

async function askToRevoke(visit: FormVisit): Promise<Response> {
  const link = await findSummaryLink(visit.db, visit.form.id, visit.query.id ?? '');
  if (!link) return gone(visit);
  return confirmPage(visit, {
    question: `Revoke the link “${link.name}”?`,
    effects: [
      'Every copy of it stops working at once. This cannot be undone, but you can make another.',
      'What readers have printed or saved stays with them.',
    ],
    button: 'Revoke it',
    action: visit.formUrl(`${LINKS}/revoke`),
    values: { id: link.id },
    back: visit.formUrl(LINKS),
    tab: '/summary',
  });
}

async function postRevoke(visit: FormVisit): Promise<Response> {
  const revoked = await revokeSummaryLinks(visit.db, { form: visit.form.id, id: visit.body.get('id') ?? '' });
  return revoked > 0 ? redirect(visit, visit.formUrl(LINKS), 'The link no longer works.') : gone(visit);
}

export const SHARING_ROUTES: Route[] = [
  route('public', 'GET', `${PATHS.shared}/:secret`, readerPage),
  route('form', 'GET', LINKS, (visit) => linksPage(visit), 'owner'),
  route('form', 'GET', `${LINKS}/new`, (visit) => newLinkPage(visit), 'owner'),
  route('form', 'GET', `${LINKS}/preview`, previewPage, 'owner'),
  once(taking('choices', route('form', 'POST', LINKS, postLink))),
  once(route('form', 'POST', `${LINKS}/copy`, postCopy)),
  ...askingFirst('form', `${LINKS}/revoke`, askToRevoke, postRevoke),
];
