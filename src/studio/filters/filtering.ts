/** Stands before each page and download that takes the filter, so that none of them meets a faulty one. */
import { h } from 'hastscript';
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { FILTER_KEYS, filterQuery, parseFilter } from '../../results/filter.ts';
import { checkFilter } from '../../results/where/check-filter.ts';
import { andWhere } from '../../results/where/conditions.ts';
import { MATCHES } from '../../results/where/menus.ts';
import { questionsOf } from '../../results/where/questions.ts';
import { versionsToFilter } from '../../results/where/versions.ts';
import { hiddenInputs } from '../controls.ts';
import { page, redirect } from '../page.ts';
import type { FormVisit, Handler } from '../route.ts';
import { viewersZone } from '../zone.ts';
import { drawBar, type BarFaults } from './bar.ts';
import { VALUE_ID } from './condition-menus.ts';
import { controlId } from './fact-fields.ts';
import { foldMenus, isMenuKey, isPageKey, MENU, type Folded } from './typed.ts';

type Fields = FormVisit['query'];

const TITLES: Record<string, string> = { '': 'Inbox', '/summary': 'Summary', '/export': 'Export' };

/** As plain text, for beside a control. */
function faultOf(versions: Definition[], fields: Record<string, unknown>): string | undefined {
  try {
    checkFilter(versions, parseFilter(fields));
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.message.replaceAll('`', '');
    throw error;
  }
}

/** The text that the menus wrote is not on the screen, so a place in it, or its words, would mislead. */
function inTermsOfMenus(fault: string | undefined): string | undefined {
  return fault
    ?.replace(/^The filter “where”( has a mistake)?( at character \d+)?/, 'The filter$1')
    .replace(/join its parts with or\.$/, `choose “${MATCHES.any}”.`)
    .replace(/Join its parts with and, or remove it\.$/, `Change the condition, or choose “${MATCHES.all}”.`);
}

function faultsIn(
  versions: Definition[],
  query: Fields,
  { where, source, lacksValue, needsMenus, unlisted }: Folded,
  isFinal: boolean,
): BarFaults {
  const faults: BarFaults = Object.fromEntries(
    FILTER_KEYS.map((key) => [key, faultOf(versions, { [key]: query[key] })]),
  );
  const timezone = faults.timezone ? undefined : query.timezone;
  if (!faults.from && !faults.to) faults.to = faultOf(versions, { from: query.from, to: query.to, timezone });
  if (!faults.field && !faults.value)
    faults.value = faultOf(versions, { field: query.field, value: query.value });
  if (unlisted) faults.condition = unlisted;
  else if (lacksValue || (needsMenus && isFinal))
    faults.condition = 'Give the condition a value, or choose no question.';
  else if (!faults.where && where !== query.where)
    faults[source ? 'condition' : 'where'] = inTermsOfMenus(faultOf(versions, { where }));
  return faults;
}

/** The keys as they came, since a page's own may come more than once. */
function sent({ request }: FormVisit): [string, string][] {
  return [...new URL(request.url).searchParams];
}

async function faultPage(visit: FormVisit, tab: string, faults: BarFaults): Promise<Response> {
  const own = sent(visit).flatMap(([key, value]) => (isPageKey(key) ? hiddenInputs({ [key]: value }) : []));
  const idOf = (key: string): string =>
    key === 'condition' ? VALUE_ID : key === 'search' ? key : controlId(key);
  const listed = Object.fromEntries(Object.entries(faults).map(([key, fault]) => [idOf(key), fault]));
  return page(
    visit,
    { title: TITLES[tab] ?? 'Filter', tab, faults: listed },
    await drawBar(visit, tab, undefined, { controls: own, faults }),
    h('p.muted', 'No submissions are shown until the filter is mended.'),
  );
}

/** Without the menus and the blanks that a form sends. */
function tidyAddress(visit: FormVisit, query: Fields): string {
  const filter = Object.entries(filterQuery(parseFilter(query))).flatMap(([key, value]) =>
    value ? [[key, value]] : [],
  );
  const search = new URLSearchParams([
    ...filter,
    ...sent(visit).filter(([key, value]) => value && isPageKey(key)),
  ]).toString();
  return new URL(visit.request.url).pathname + (search && `?${search}`);
}

function checking(tab: string, handle: Handler<'form'>, isFinal: boolean): Handler<'form'> {
  return async (given) => {
    const typed: Fields = Object.assign(Object.create(null) as Fields, given.query);
    const wheres = new URL(given.request.url).searchParams.getAll('where');
    if (wheres.length > 1) typed.where = andWhere(...wheres) ?? '';
    const timezone = typed.timezone?.trim() || viewersZone(given);
    if (timezone) typed.timezone = timezone;
    const versions = await versionsToFilter(given.db, given.form.id);
    const folded = foldMenus(typed, questionsOf(versions));
    const faults = faultsIn(versions, typed, folded, isFinal);
    if (Object.values(faults).some(Boolean)) return faultPage({ ...given, query: typed }, tab, faults);

    const query = Object.assign(typed, { where: folded.where ?? '' });
    if (!isFinal && MENU.matchDrawn in query && !folded.needsMenus)
      return redirect(given, tidyAddress(given, query));
    if (isFinal) for (const key of Object.keys(query).filter(isMenuKey)) Reflect.deleteProperty(query, key);
    return handle({ ...given, query });
  };
}

/** For a page that shows the bar. `tab` is its path. Its visit has the viewer's zone, unless the address names one. */
export function filtering(tab: string, handle: Handler<'form'>): Handler<'form'> {
  return checking(tab, handle, false);
}

/** For what a button of the bar's form leads to. It gets what the screen said, applied or not. */
export function filteringDownload(handle: Handler<'form'>, tab = '/export'): Handler<'form'> {
  return checking(tab, handle, true);
}
