/** Closing, opening and archiving a form by hand. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Standing } from '../../config/site.ts';
import { whyClosed } from '../../intake/availability.ts';
import { showAtOnce } from '../../publishing/draft.ts';
import { changeStanding } from '../../publishing/publish.ts';
import { listStandings } from '../../store/publishing/standings.ts';
import { confirmPage } from '../confirm.ts';
import { postButton } from '../controls.ts';
import { redirect } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { moment } from '../widgets.ts';

async function inWords({ services, db, form }: FormVisit): Promise<[headline: string, more: Child]> {
  const { definition } = form;
  const { opens, closes, locales } = definition;
  const [byHand] = await listStandings(db, form.id);
  if (byHand) {
    const headline = byHand.standing === 'closed' ? 'Closed' : 'Archived';
    return [
      headline,
      [`By ${byHand.actor} on `, moment(byHand.at), '. It takes no answers until it is opened again.'],
    ];
  }
  const notice = (await whyClosed(services, definition, locales[0]!))?.details.notice;
  if (notice === 'notOpen') return ['Not open yet', ['It opens on ', moment(opens!), '.']];
  if (notice === 'closed' && closes)
    return ['Closed by its schedule', ['Since ', moment(closes), '. To open it, change the closing time.']];
  if (notice === 'full') return ['Full', 'It has as many responses as its limit allows.'];
  return ['Open', closes ? ['It takes answers until ', moment(closes), '.'] : 'It takes answers.'];
}

export async function standingCard(visit: FormVisit): Promise<Element> {
  const { services, form, role } = visit;
  const standing = services.catalogue.stateOf(form.handle);
  const [headline, more] = await inWords(visit);
  const buttons = [
    standing
      ? postButton(visit.formUrl('/history/open'), 'Open the form', {}, 'primary')
      : h('a.button', { href: visit.formUrl('/history/close') }, 'Close the form'),
    h('a.button', { href: visit.workspaceUrl('/new', { from: form.handle }) }, 'Duplicate'),
    standing === 'archived' ? null : h('a.button', { href: visit.formUrl('/history/archive') }, 'Archive'),
  ];
  return h('section.card', h('h2', headline), h('p', more), role === 'owner' ? h('div.row', buttons) : null);
}

const STOPS =
  'It takes no answers from now on, even from someone who is halfway through. Its page says that it has closed.';

function ask(visit: FormVisit, verb: 'Close' | 'Archive', effects: string[]): Response {
  return confirmPage(visit, {
    question: `${verb} “${visit.form.name}”?`,
    effects: [...effects, 'Its responses stay, and you can open it again at any time.'],
    button: `${verb} the form`,
    action: visit.formUrl(`/history/${verb.toLowerCase()}`),
    back: visit.formUrl('/history'),
    tab: '/history',
  });
}

export const askToClose = (visit: FormVisit): Response => ask(visit, 'Close', [STOPS]);

export const askToArchive = (visit: FormVisit): Response =>
  ask(visit, 'Archive', [STOPS, 'It moves to the archived forms, and agents no longer find it listed.']);

function changeTo(standing: Standing | undefined, news: string): (visit: FormVisit) => Promise<Response> {
  return async (visit) => {
    await changeStanding(visit.db, visit.form.id, standing, visit.person.name);
    await showAtOnce(visit.services);
    return redirect(visit, visit.formUrl('/history'), news);
  };
}

export const postClose = changeTo('closed', 'The form is closed.');
export const postArchive = changeTo('archived', 'The form is archived.');
export const postOpen = changeTo(undefined, 'The form is no longer closed by hand.');
