import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { FORMATS } from '../../results/export/formats.ts';
import { countPartials, getPartial } from '../../store/studies/partials.ts';
import { askingFirst, confirmPage } from '../confirm.ts';
import { downloadExport } from '../export/download.ts';
import { redirect } from '../page.ts';
import { route, type FormVisit, type Route } from '../route.ts';
import { PARTIALS_AT_ONCE, partialsPage } from './list-page.ts';
import { GONE, partialPage } from './partial-page.ts';
import { erasedWords, finishErasures } from '../../results/erasure/finish.ts';
import { clearPartials, erasePartials } from '../../store/erasure/wholes.ts';

/** The list sends an `id` for each, and the page that asks sends them as one. */
function chosenIn(given: URLSearchParams): string[] | 'all' {
  if (given.get('all') === 'yes') return 'all';
  const ids = new Set(given.getAll('id').flatMap((id) => id.split(' ')));
  if (ids.size > PARTIALS_AT_ONCE) throw new Refusal(400, `Select ${PARTIALS_AT_ONCE} partials at most.`);
  return [...ids];
}

async function howMany({ db, form }: FormVisit, chosen: string[] | 'all'): Promise<number> {
  if (chosen === 'all') return countPartials(db, form.id);
  let found = 0;
  for (const id of chosen) if (await getPartial(db, form.id, id)) found += 1;
  return found;
}

async function askToDelete(visit: FormVisit): Promise<Response> {
  const back = visit.formUrl('/partials');
  const chosen = chosenIn(new URL(visit.request.url).searchParams);
  if (chosen.length === 0) return partialsPage(visit, new Refusal(400, 'Select at least one partial.'));
  const total = await howMany(visit, chosen);
  if (total === 0) return redirect(visit, back, GONE);
  const what = counted(total, 'unfinished response');
  return confirmPage(visit, {
    question: `Delete ${what}?`,
    effects: [
      'This cannot be undone. No submission is deleted.',
      'Someone who is still answering can go on, and their next page turn keeps their answers again.',
      chosen === 'all' ? null : 'Their files go too, and any answers that they saved to finish later.',
    ],
    button: `Delete ${what}`,
    action: visit.formUrl('/partials/delete'),
    values: chosen === 'all' ? { all: 'yes' } : { id: chosen.join(' ') },
    back,
    tab: '/partials',
  });
}

async function postDelete(visit: FormVisit): Promise<Response> {
  const chosen = chosenIn(visit.body);
  const { db, form, person } = visit;
  const deleted =
    chosen === 'all'
      ? await clearPartials(db, form.id, person)
      : (await erasePartials(db, form.id, chosen, person)).length;
  const done = deleted > 0 ? `Deleted ${counted(deleted, 'unfinished response')}.` : GONE;
  return redirect(visit, visit.formUrl('/partials'), erasedWords(done, await finishErasures(visit.services)));
}

export const PARTIAL_ROUTES: Route[] = [
  route('form', 'GET', '/partials', (visit) => partialsPage(visit)),
  route('form', 'GET', '/partials/view', partialPage),
  ...askingFirst('form', '/partials/delete', askToDelete, postDelete),
  ...FORMATS.map((format) =>
    route('form', 'GET', `/partials/export/${format.name}`, (visit) =>
      downloadExport(visit, format, 'partials', { partials: true, refused: partialsPage }),
    ),
  ),
];
