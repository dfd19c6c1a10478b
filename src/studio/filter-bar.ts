import type { Element } from 'hast';
import { h } from 'hastscript';
import { flatten, type Field } from '../engine/form.ts';
import { CHANNELS, STATUSES } from '../engine/submission.ts';
import { ANSWER_TYPES } from '../fields/answers.ts';
import { localise } from '../i18n/localise.ts';
import type { Filter } from '../server/owner/filter.ts';
import type { FormVisit } from './route.ts';
import { inputField, selectField } from './widgets.ts';

type Choice = [value: string, label: string];

const LONGEST_LABEL = 60;

function questionsIn(fields: Field[], prefix = ''): Choice[] {
  return flatten(fields).flatMap(({ key, type, label, rows, fields: members }): Choice[] => {
    const name = prefix + key;
    if (!ANSWER_TYPES[type]) return [];
    if (members) return questionsIn(members, `${name}.`);
    const text = (label || key).slice(0, LONGEST_LABEL);
    return (
      rows?.map((row) => [`${name}.${row.value}`, `${text}: ${row.label ?? row.value}`]) ?? [[name, text]]
    );
  });
}

function named(values: readonly string[]): Choice[] {
  return values.map((value) => [
    value,
    value === 'api' ? 'API' : value.charAt(0).toUpperCase() + value.slice(1),
  ]);
}

/** The filter that the inbox, the summary and the export share. `path` is the tab that it reloads. */
export function filterBar(visit: FormVisit, path: string, filter: Filter): Element {
  const { status, channel, from, to, search, field, value } = filter;
  const { pages } = localise(visit.form.definition).form;
  const questions = questionsIn(pages.flatMap((page) => page.fields));
  // A question of an earlier version can come from a link.
  if (field && !questions.some(([name]) => name === field)) questions.push([field, field]);
  const isNarrowed = Object.values(filter).some(Boolean);
  return h(
    'search',
    h(
      'form.filters.card',
      { method: 'get', action: visit.formUrl(path) },
      h(
        'div.row',
        inputField({ name: 'search', label: 'Search the answers' }, { type: 'search', value: search }),
        selectField(
          { name: 'status', label: 'Status', id: 'filter-status' },
          [['', 'All but spam'], ...named(STATUSES), ['all', 'All']],
          status,
        ),
        selectField({ name: 'channel', label: 'Channel' }, [['', 'Any'], ...named(CHANNELS)], channel),
        h('button', { type: 'submit' }, 'Apply'),
        isNarrowed ? h('a', { href: visit.formUrl(path) }, 'Clear filters') : null,
      ),
      h(
        'details',
        { open: !!(from ?? to ?? field) },
        h('summary', 'By date or answer'),
        h(
          'div.row',
          inputField({ name: 'from', label: 'From (UTC)' }, { type: 'date', value: from }),
          inputField({ name: 'to', label: 'To (UTC)' }, { type: 'date', value: to }),
          selectField({ name: 'field', label: 'Question' }, [['', 'Any'], ...questions], field),
          inputField({ name: 'value', label: 'Has the value' }, { value }),
        ),
      ),
    ),
  );
}
