import { h } from 'hastscript';
import { Refusal } from '../../errors/refusal.ts';
import { stringify } from '../../markup/stringify.ts';
import { parseFilter } from '../../results/filter.ts';
import { questionsOf } from '../../results/where/questions.ts';
import { renameFilter, replaceFilter, saveFilter } from '../../results/where/saved.ts';
import { versionsToFilter } from '../../results/where/versions.ts';
import { filterInWords } from '../../results/where/words.ts';
import { deleteSavedFilter, listSavedFilters, type SavedFilter } from '../../store/saved-filters.ts';
import { confirmPage, goneAlready } from '../confirm.ts';
import { once } from '../once.ts';
import { orRefusal, redirect } from '../page.ts';
import { route, type FormVisit, type Handler, type Route } from '../route.ts';
import { mostChosen } from './answered.ts';
import { chosenIn, questionMenus } from './condition-menus.ts';
import { filteringDownload } from './filtering.ts';
import { resultsUrl, savedPage, savedUrl, tabOf } from './saved-page.ts';

async function sendMenus(visit: FormVisit): Promise<Response> {
  const { db, form, query } = visit;
  const chosen = chosenIn(query, questionsOf(await versionsToFilter(db, form.id)));
  // As JSON, so that the address never shows as a page without the Studio's policy.
  return Response.json(
    { html: stringify(questionMenus(chosen, undefined, await mostChosen(visit, chosen.question))) },
    { headers: { 'Cache-Control': 'no-store' } },
  );
}

function ofSaved(handle: (visit: FormVisit, saved: SavedFilter) => Promise<Response>): Handler<'form'> {
  return async (visit) => {
    const id = visit.body.get('id') ?? visit.query.id;
    const saved = (await listSavedFilters(visit.db, visit.form.id)).find((each) => each.id === id);
    return saved
      ? handle(visit, saved)
      : goneAlready(visit, savedUrl(visit), 'That filter has been removed.');
  };
}

async function postSave(visit: FormVisit): Promise<Response> {
  const name = visit.body.get('name') ?? '';
  const saved = await orRefusal(() => saveFilter(visit.db, visit.form.id, name, parseFilter(visit.query)));
  if (saved instanceof Refusal) return savedPage(visit, { name, error: saved.message });
  return redirect(visit, resultsUrl(visit), `Saved the filter “${saved}”.`);
}

async function postRename(visit: FormVisit, { id }: SavedFilter): Promise<Response> {
  const name = visit.body.get('name') ?? '';
  const renamed = await orRefusal(() => renameFilter(visit.db, visit.form.id, id, name));
  if (renamed instanceof Refusal) return savedPage(visit, { id, name, error: renamed.message });
  return redirect(visit, savedUrl(visit), `Renamed the filter to “${renamed}”.`);
}

function asking(
  path: string,
  button: string,
  effect: (visit: FormVisit) => Promise<string>,
): Handler<'form'> {
  return ofSaved(async (visit, { id, name }) =>
    confirmPage(visit, {
      question: `${button} the filter “${name}”?`,
      effects: [h('bdi', await effect(visit))],
      button,
      action: savedUrl(visit, path),
      values: { id },
      back: savedUrl(visit),
      tab: tabOf(visit),
    }),
  );
}

async function replacement({ db, form, query }: FormVisit): Promise<string> {
  const words = filterInWords(await versionsToFilter(db, form.id), parseFilter(query));
  return `It keeps its name, and becomes: ${words.join('; ')}.`;
}

async function postReplace(visit: FormVisit, { id, name }: SavedFilter): Promise<Response> {
  await replaceFilter(visit.db, visit.form.id, id, parseFilter(visit.query));
  return redirect(visit, resultsUrl(visit), `Replaced the filter “${name}”.`);
}

async function postRemove(visit: FormVisit, { id, name }: SavedFilter): Promise<Response> {
  await deleteSavedFilter(visit.db, visit.form.id, id);
  return redirect(visit, savedUrl(visit), `Removed the filter “${name}”.`);
}

const showSaved: Handler<'form'> = (visit) =>
  filteringDownload((checked) => savedPage(checked), tabOf(visit))(visit);

export const FILTER_ROUTES: Route[] = [
  route('form', 'GET', '/filters/menus', sendMenus),
  route('form', 'GET', '/filters', showSaved, 'owner'),
  once(route('form', 'POST', '/filters', postSave)),
  once(route('form', 'POST', '/filters/rename', ofSaved(postRename))),
  route('form', 'GET', '/filters/replace', asking('/replace', 'Replace', replacement), 'owner'),
  once(route('form', 'POST', '/filters/replace', ofSaved(postReplace))),
  route(
    'form',
    'GET',
    '/filters/remove',
    asking('/remove', 'Remove', async () => 'It goes for everyone. No submission is changed.'),
    'owner',
  ),
  once(route('form', 'POST', '/filters/remove', ofSaved(postRemove))),
];
