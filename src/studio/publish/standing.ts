/** Closing, opening and archiving a form by hand. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Standing } from '../../config/site.ts';
import { showAtOnce } from '../../catalogue/follow.ts';
import { changeStanding } from '../../publishing/publish.ts';
import { listStandings } from '../../store/publishing/standings.ts';
import { confirmPage } from '../confirm.ts';
import { postButton } from '../controls.ts';
import { fillOf, stateOf, type FormState } from '../form-state.ts';
import { redirect } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { moment } from '../widgets.ts';

async function inWords({ db, form }: FormVisit, { name, detail }: FormState): Promise<Child> {
  const [byHand] = await listStandings(db, form.id);
  if (byHand)
    return [`By ${byHand.actor} on `, moment(byHand.at), '. It takes no answers until it is opened again.'];
  const words = name === 'Live' ? 'It takes answers. ' : 'It takes no answers now. ';
  return h('span', words, detail, detail ? '.' : null);
}

export async function standingCard(visit: FormVisit): Promise<Element> {
  const { services, form, role } = visit;
  const standing = services.catalogue.stateOf(form.handle);
  const state = stateOf(services.catalogue, form, await fillOf(services, form));
  const buttons = [
    standing
      ? postButton(visit.formUrl('/history/open'), 'Reopen the form', {}, 'primary')
      : h('a.button', { href: visit.formUrl('/history/close') }, 'Close the form'),
    visit.onlyForms
      ? null
      : h('a.button', { href: visit.workspaceUrl('/new', { from: form.handle }) }, 'Duplicate'),
    standing === 'archived' ? null : h('a.button', { href: visit.formUrl('/history/archive') }, 'Archive'),
  ];
  return h(
    'section.card',
    h('h2', state.name),
    h('p', await inWords(visit, state)),
    role === 'owner' ? h('div.row', buttons) : null,
  );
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
  ask(visit, 'Archive', [STOPS, 'It moves from your list of forms to Archived.']);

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
