import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { flatten, type Field, type Option } from '../engine/form.ts';
import { PIPE } from '../engine/pipe.ts';
import { CHANNELS, OUTCOMES, STATUSES } from '../engine/submission.ts';
import { ANSWER_TYPES, shapeOf } from '../fields/types.ts';
import { localise } from '../i18n/localise.ts';
import type { Filter } from '../results/filter.ts';
import { hasOutcomes, OUTCOME_NAMES } from '../results/outcomes.ts';
import { YES_AND_NO } from '../results/summary/options.ts';
import { hasIncomplete } from '../store/submissions/by-outcome.ts';
import type { FormVisit } from './route.ts';
import { inputField, selectField, capitalised, type SelectOption } from './controls.ts';

const LONGEST_LABEL = 60;
const STATUS_OPTIONS: SelectOption[] = [['', 'Not spam'], ...capitalised(STATUSES), ['all', 'All']];

interface Filterable {
  name: string;
  label: string;
  options?: Option[];
}

function questionsIn(fields: Field[], prefix = ''): Filterable[] {
  return flatten(fields).flatMap((field): Filterable[] => {
    const { key, type, label, options, rows, columns, fields: members } = field;
    const name = prefix + key;
    if (!ANSWER_TYPES[type]) return [];
    if (members) return questionsIn(members, `${name}.`);
    const text = (label || key).replace(PIPE, '…').slice(0, LONGEST_LABEL).toWellFormed();
    if (!rows)
      return [{ name, label: text, options: shapeOf(field)?.kind === 'boolean' ? YES_AND_NO : options }];
    return rows.map((row) => ({
      name: `${name}.${row.value}`,
      label: `${text}: ${row.label ?? row.value}`,
      options: columns,
    }));
  });
}

/** People know a choice by its label, while the filter takes its value. */
function valueField(question: Filterable | undefined, value = ''): Element {
  const labelling = { name: 'value', label: 'Has the value' };
  if (!question?.options) return inputField(labelling, { value });
  const choices = question.options.map((each): SelectOption => [each.value, each.label ?? each.value]);
  if (value && !choices.some(([each]) => each === value)) choices.push([value, value]);
  return selectField(labelling, [['', 'Any'], ...choices], value);
}

/** Nothing where every submission is complete. Left blank, a summary counts only those. */
async function outcomeField({ db, form }: FormVisit, path: string, { outcome }: Filter): Promise<Child> {
  if (!outcome && !hasOutcomes(form.definition) && !(await hasIncomplete(db, form.id))) return null;
  const usual = path === '/summary' ? 'complete' : 'all';
  const options = (['all', ...OUTCOMES] as const).map((value): SelectOption => [
    value === usual ? '' : value,
    value === 'all' ? 'Any' : OUTCOME_NAMES[value],
  ]);
  return selectField({ name: 'outcome', label: 'Outcome' }, options, outcome === usual ? '' : outcome);
}

/** The filter that the inbox, the summary and the export share. `path` is the tab that it reloads. */
export async function filterBar(visit: FormVisit, path: string, filter: Filter): Promise<Element> {
  const { status, channel, from, to, search, field, value } = filter;
  const { pages } = localise(visit.form.definition).form;
  const questions = questionsIn(pages.flatMap((page) => page.fields));
  const chosen = questions.find(({ name }) => name === field);
  // A question of an earlier version can come from a link.
  if (field && !chosen) questions.push({ name: field, label: field });
  const asked = questions.map(({ name, label }): SelectOption => [name, label]);
  const isNarrowed = Object.values(filter).some(Boolean);
  const usual = h(
    'div.row',
    inputField({ name: 'search', label: 'Search the answers' }, { type: 'search', value: search }),
    selectField({ name: 'status', label: 'Status', id: 'filter-status' }, STATUS_OPTIONS, status),
    await outcomeField(visit, path, filter),
    selectField({ name: 'channel', label: 'Channel' }, [['', 'Any'], ...capitalised(CHANNELS)], channel),
    h('button', { type: 'submit' }, 'Apply'),
    isNarrowed ? h('a', { href: visit.formUrl(path) }, 'Clear filters') : null,
  );
  const rarer = h(
    'div.row',
    inputField({ name: 'from', label: 'From (UTC)' }, { type: 'date', value: from }),
    inputField({ name: 'to', label: 'To (UTC)' }, { type: 'date', value: to }),
    selectField({ name: 'field', label: 'Question' }, [['', 'Any'], ...asked], field),
    valueField(chosen, value),
  );
  const open = !!(from ?? to ?? field ?? value);
  const more = h('details', { open }, h('summary', 'By date or answer'), rarer);
  return h('search', h('form.filters.card', { method: 'get', action: visit.formUrl(path) }, usual, more));
}
