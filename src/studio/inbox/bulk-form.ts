import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { STATUSES } from '../../engine/submission.ts';
import { writeHorizon } from '../../results/bulk/selection.ts';
import type { Horizon } from '../../store/submissions/horizon.ts';
import { capitalised, hiddenInputs, onceField, selectField, type SelectOption } from '../controls.ts';
import type { FormVisit } from '../route.ts';
import { count } from '../widgets.ts';
import { placeOf } from './place.ts';

/** The rows that pass the filter, where they are more than the page shows. */
export interface Matching {
  horizon: Horizon;
  /** Unknown if counting took too long. */
  total?: number;
}

function allMatching({ body }: FormVisit, { horizon, total }: Matching): Child {
  const words = total === undefined ? 'all that match' : `all ${count(total)} that match`;
  const control = { type: 'checkbox', name: 'all', value: 'yes', checked: body.get('all') === 'yes' };
  return [
    h('label.select-matching', h('input', { ...control, dataWords: words }), `Select ${words}`),
    ...hiddenInputs({ horizon: writeHorizon(horizon), counted: total }),
  ];
}

/** The bar follows the rows, and stays in view below them. */
export function bulkForm(visit: FormVisit, rows: Element, matching?: Matching): Element {
  const statuses: SelectOption[] = [['', 'Choose…'], ...capitalised(STATUSES)];
  const to = (path: string): string => visit.formUrl(path, placeOf(visit));
  return h(
    'form.bulk',
    // After Back, a browser would tick boxes by their position, where other rows may now be.
    { method: 'post', action: to('/status'), autoComplete: 'off' },
    h(
      'div.choose',
      h(
        'label.select-all',
        { hidden: true },
        h('input', { type: 'checkbox' }),
        matching ? 'Select all on this page' : 'Select all',
      ),
      matching && allMatching(visit, matching),
    ),
    rows,
    h(
      'div.row.bulk-bar',
      { role: 'group', ariaLabel: 'With the selected' },
      h('span.selected', { role: 'status' }),
      selectField({ name: 'status', label: 'Mark selected as' }, statuses, visit.body.get('status') ?? ''),
      h('button', { type: 'submit' }, 'Mark'),
      h('button.danger', { type: 'submit', formAction: to('/delete') }, 'Delete…'),
    ),
    onceField(),
  );
}
