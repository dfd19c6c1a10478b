/** Where owners save the filter that they came with, and look after the others. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { own } from '../../engine/submission.ts';
import { filterQuery, isNarrowed, parseFilter, type Filter } from '../../results/filter.ts';
import { describeSavedFilters, LONGEST_NAME, type DescribedFilter } from '../../results/where/saved.ts';
import { versionsToFilter } from '../../results/where/versions.ts';
import { filterInWords } from '../../results/where/words.ts';
import { inputField, onceField, hiddenInputs } from '../controls.ts';
import { page } from '../page.ts';
import type { FormVisit, Query } from '../route.ts';
import { withCode, withUnseen } from '../widgets.ts';
import { TABS } from './saved-links.ts';
import { isPageKey } from './typed.ts';

/** A name that was refused. `id` is that of the filter that was being renamed. */
export interface NameFault {
  id?: string;
  name: string;
  error: string;
}

export function tabOf({ query }: FormVisit): string {
  return own(TABS, query.tab ?? '') ?? '';
}

/** Of a key that came several times only the last is known, which would be worse than none. */
function pageKeys({ query, request }: FormVisit): Query {
  const { searchParams } = new URL(request.url);
  const isKept = (key: string): boolean =>
    isPageKey(key) && key !== 'id' && searchParams.getAll(key).length === 1;
  return Object.fromEntries(Object.entries(query).filter(([key]) => isKept(key)));
}

/** An address under `/filters` that keeps the filter, and the way back. */
export function savedUrl(visit: FormVisit, path = '', more: Query = {}): string {
  return visit.formUrl(`/filters${path}`, {
    ...filterQuery(parseFilter(visit.query)),
    ...pageKeys(visit),
    tab: visit.query.tab,
    ...more,
  });
}

export function resultsUrl(visit: FormVisit, filter: Query = filterQuery(parseFilter(visit.query))): string {
  return visit.formUrl(tabOf(visit), { timezone: visit.query.timezone, ...filter, ...pageKeys(visit) });
}

function lines(words: string[]): Element {
  return h(
    'ul.filter-words',
    words.map((line) => h('li', h('bdi', line))),
  );
}

const nameId = (id?: string): string => (id ? `name-${id}` : 'name');

function nameForm(
  action: string,
  label: string,
  button: Child,
  id: string | undefined,
  name: string,
  fault?: NameFault,
): Element {
  const mine = fault?.id === id ? fault : undefined;
  return h(
    'form.row',
    { method: 'post', action },
    inputField(
      { name: 'name', id: nameId(id), label, error: mine?.error },
      { value: mine?.name ?? name, required: true, maxLength: LONGEST_NAME, autoComplete: ['off'] },
    ),
    hiddenInputs({ id }),
    onceField(),
    h('button', { type: 'submit', className: id ? undefined : ['primary'] }, button),
  );
}

function entry(visit: FormVisit, saved: DescribedFilter, current: Filter, fault?: NameFault): Element {
  const { id, name, query, words, problem } = saved;
  const action = (path: string, label: string): Element =>
    h('a.button', { href: savedUrl(visit, path, { id }) }, withUnseen(label, ` ${name}`));
  return h(
    'li.card',
    h('h3', h('a', { href: resultsUrl(visit, query) }, h('bdi', name))),
    lines(words),
    problem ? h('p.error', withCode(problem)) : null,
    h(
      'details',
      { open: fault?.id === id },
      h('summary', withUnseen('Rename', ` ${name}`)),
      nameForm(savedUrl(visit, '/rename'), 'New name', 'Rename', id, name, fault),
    ),
    h('div.row', isNarrowed(current) ? action('/replace', 'Replace…') : null, action('/remove', 'Remove…')),
  );
}

export async function savedPage(visit: FormVisit, fault?: NameFault): Promise<Response> {
  const { db, form, query } = visit;
  const filter = parseFilter(query);
  const saved = await describeSavedFilters(db, form.id);
  const saving = isNarrowed(filter)
    ? [
        lines(filterInWords(await versionsToFilter(db, form.id), filter)),
        nameForm(savedUrl(visit), 'Name', 'Save', undefined, '', fault),
        h('p.muted', 'Everyone who can see this form’s results can use it.'),
      ]
    : [h('p', 'No filter is set. Go back and set one, then save it here.')];
  return page(
    visit,
    { title: 'Saved filters', tab: tabOf(visit), faults: fault && { [nameId(fault.id)]: fault.error } },
    h(
      'div.saved-filters',
      h('p', h('a', { href: resultsUrl(visit) }, 'Back to the results')),
      h('div.card', h('h2', 'Save this filter'), saving),
      saved.length > 0
        ? [
            h('h2', 'Saved filters'),
            h(
              'ul',
              saved.map((each) => entry(visit, each, filter, fault)),
            ),
          ]
        : null,
    ),
  );
}
