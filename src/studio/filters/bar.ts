import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { filterQuery, type Filter } from '../../results/filter.ts';
import { outgrown } from '../../results/where/check-filter.ts';
import { whereHint } from '../../results/where/hint.ts';
import { MATCHES, readGroup } from '../../results/where/menus.ts';
import { mixedScales } from '../../results/where/mixed-scales.ts';
import { questionsOf } from '../../results/where/questions.ts';
import { versionsToFilter } from '../../results/where/versions.ts';
import { listSavedFilters } from '../../store/saved-filters.ts';
import { hiddenInputs, inputField, selectField, textField } from '../controls.ts';
import type { FormVisit, Query } from '../route.ts';
import { withCode } from '../widgets.ts';
import { mostChosen } from './answered.ts';
import { chips, WHERE_ID } from './chips.ts';
import { chosenIn, conditionMenus } from './condition-menus.ts';
import { controlId, factFields, type Typed } from './fact-fields.ts';
import { saveButton, savedLinks } from './saved-links.ts';
import { scaleNotice } from './scale-notice.ts';
import { MENU, typedFilter } from './typed.ts';

/** For the `form` attribute of a page's own controls and buttons. */
export const FILTER_FORM = 'filters';

export interface BarOptions {
  /** The page's own keys. The form sends them, and every link of the bar keeps them. */
  keep?: Query;
  /** Keys that the page's own controls send. Every link of the bar keeps them. */
  carry?: Query;
  /** The page's own fields. */
  controls?: Child;
}

/** By the key of their control. `condition` is that of the menus. */
export type BarFaults = Typed & { condition?: string };

function matchMenu({ query }: FormVisit, where: string | undefined): Child {
  const { match, parts } = readGroup(where);
  const labelling = { name: MENU.match, id: controlId('match'), label: 'Submissions must meet' };
  const isChanged = query[MENU.match] !== query[MENU.matchDrawn];
  return [
    ...hiddenInputs({ [MENU.matchDrawn]: match }),
    parts.length > 0
      ? selectField(labelling, Object.entries(MATCHES), isChanged ? query[MENU.match] : match)
      : null,
  ];
}

function whereField(visit: FormVisit, where: string | undefined, error: string | undefined): Element {
  const example = whereHint(visit.form.definition);
  const hint = example && `Such as: ${example}`;
  const labelling = { name: 'where', id: WHERE_ID, label: 'The conditions as text', hint, error };
  return textField(labelling, where, {
    rows: 2,
    spellCheck: 'false',
    autoCapitalize: 'off',
    autoCorrect: 'off',
  });
}

/** Only an address sets `field` and `value`, so they get controls only to be mended. */
function answerFields(typed: Typed, faults: Typed): Element {
  const control = (name: 'field' | 'value', label: string): Element =>
    inputField(
      { name, id: controlId(name), label, error: faults[name] },
      { value: typed[name], autoCapitalize: 'off' },
    );
  return h('div.row', control('field', 'Key of a question'), control('value', 'Its answer'));
}

/** Without a `filter`, it shows what was typed, with `faults` beside it. */
export async function drawBar(
  visit: FormVisit,
  path: string,
  filter: Filter | undefined,
  { keep = {}, carry, controls, faults = {} }: BarOptions & { faults?: BarFaults },
): Promise<Element> {
  const { query } = visit;
  const versions = await versionsToFilter(visit.db, visit.form.id);
  const questions = questionsOf(versions);
  const typed: Typed = filter ? filterQuery(filter) : typedFilter(query);
  const link = (to: Query): string => visit.formUrl(path, { ...to, ...keep, ...carry });
  const { total, list } = filter ? chips(questions, filter, link) : { total: 0, list: null };
  const search = { name: 'search', label: 'Search the answers', error: faults.search };
  const isAnswerFaulty = !!(faults.field ?? faults.value);
  const saved = await listSavedFilters(visit.db, visit.form.id);
  const common = await mostChosen(visit, chosenIn(query, questions).question);
  const panel = h(
    'div.panel',
    savedLinks(saved, (each) => link({ timezone: filter?.timezone, ...each })),
    conditionMenus(visit, questions, { error: faults.condition, hasSearch: true, common }),
    matchMenu(visit, typed.where),
    await factFields(visit, path, versions, typed, faults),
    isAnswerFaulty ? answerFields(typed, faults) : null,
    whereField(visit, typed.where, faults.where),
    h(
      'div.row',
      h('button.primary', { type: 'submit' }, 'Show results'),
      saveButton(visit, path, saved),
      filter ? null : h('a', { href: link({}) }, 'Clear filters'),
    ),
  );
  const open = !filter || !!(query[MENU.question] || query[MENU.replaces]);
  const tally =
    total > 0 ? [' ', h('span.badge', { dataKind: 'new' }, total, h('span.unseen', ' in use'))] : null;
  const form = h(
    'form.filters',
    // After Back, the browser must not refill it with a filter that the results do not have.
    { id: FILTER_FORM, method: 'get', action: visit.formUrl(path), autoComplete: ['off'] },
    h(
      'div.find',
      inputField(search, { type: 'search', value: typed.search, placeholder: 'Search' }),
      h('button', { type: 'submit' }, 'Apply'),
    ),
    h('details', { open }, h('summary', 'Filters', tally), panel),
    hiddenInputs(isAnswerFaulty ? keep : { field: typed.field, value: typed.value, ...keep }),
    controls ? h('div.own', controls) : null,
  );
  const warning = filter && outgrown(versions, filter);
  const mixed = filter ? mixedScales(versions, filter).map((each) => scaleNotice(each, filter, link)) : [];
  return h('search.filter-bar', form, list, warning ? h('p.notice', withCode(warning)) : null, mixed);
}
