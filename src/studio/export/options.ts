/** The controls for how an export is written. They belong to the filter's form. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import { languageField, selectField, type SelectOption } from '../controls.ts';
import { FILTER_FORM } from '../filter-bar.ts';
import type { FormVisit } from '../route.ts';
import { tickBox } from '../tick-box.ts';

const HEADINGS: SelectOption[] = [
  ['', 'Keys'],
  ['labels', 'Questions'],
];
const LABELS: SelectOption[] = [
  ['', 'Values'],
  ['true', 'Labels'],
];
const MISSING: SelectOption[] = [
  ['', 'Say why in a workbook and SPSS'],
  ['true', 'Say why in every format'],
  ['false', 'Leave the cell empty'],
];

/** `isNamed` is whether the form tells whose invitation a response used. */
export function options({ query }: FormVisit, locales: string[], isNamed: boolean): Element[] {
  const inForm = { form: FILTER_FORM };
  const menu = (name: string, label: string, choices: SelectOption[]): Element =>
    selectField({ name, label }, choices, query[name], inForm);
  const box = (name: string, label: string): Element =>
    tickBox({ ...inForm, name, value: 'true', checked: query[name] === 'true' }, label);
  return [
    h(
      'div.row.export-choices',
      menu('headings', 'Headings', HEADINGS),
      menu('labels', 'Write choices as', LABELS),
      languageField('Language of labels', locales, query.locale, inForm),
      menu('missing', 'Where there is no answer', MISSING),
    ),
    h('p.muted', 'The reasons are [skipped], [not shown] and [not in this version].'),
    box(
      'wide',
      'A 0/1 column for each option of a multiple choice, and a column for each rank and each changed scale',
    ),
    box('meta', `Add the outcome, duration, order shown${isNamed ? ', invitation' : ''} and members’ notes`),
  ];
}
