import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { TableColumn } from '../../results/table/column.ts';
import { RECEIVED } from '../../results/table/fact-columns.ts';
import { hiddenInputs } from '../controls.ts';
import { inboxUrl, placeOf } from '../inbox/place.ts';
import { redirect } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { tickBox } from '../tick-box.ts';
import type { Layout } from './layout.ts';

/** The chooser sends a `column` for each tick. The address has them as one, and no sort by a column that has gone. */
export function redirectToChosen(visit: FormVisit): Response | undefined {
  const { query, request } = visit;
  if (query.choosing === undefined) return undefined;
  const ticked = new URL(request.url).searchParams.getAll('column');
  // The date leads, since it is the row's link.
  const names = ticked.toSorted((a, b) => Number(b === RECEIVED.name) - Number(a === RECEIVED.name));
  const losesSort = !!query.sort && !names.includes(query.sort.replace(/^-/, ''));
  const order = losesSort ? { sort: undefined } : { cursor: query.cursor };
  return redirect(visit, inboxUrl(visit, { columns: names.join(','), ...order }));
}

export function columnChooser(visit: FormVisit, { all, shown }: Layout): Element {
  const group = (legend: string, belongs: (column: TableColumn) => boolean): Child => {
    const boxes = all.filter(belongs).map((column) => {
      const control = { name: 'column', value: column.name, checked: shown.includes(column) };
      return tickBox(control, h('bdi', column.label));
    });
    return boxes.length > 0 ? h('fieldset.tick-columns', h('legend', legend), h('div', boxes)) : null;
  };
  const usual = inboxUrl(visit, { columns: undefined, sort: undefined });
  const form = h(
    'form.card',
    { method: 'get', action: visit.formUrl(), autoComplete: 'off' },
    hiddenInputs({ ...placeOf(visit), columns: undefined, choosing: 'yes' }),
    group('Questions', ({ question }) => !!question?.isCurrent),
    group('Questions of earlier versions', ({ question }) => question?.isCurrent === false),
    group('About each submission', ({ question }) => !question),
    h(
      'div.row',
      h('button.primary', { type: 'submit' }, 'Show these columns'),
      h('button.untick', { type: 'button', hidden: true }, 'Untick all'),
      visit.query.columns ? h('a', { href: usual }, 'Show the usual columns') : null,
    ),
  );
  return h('details.columns', h('summary', `Columns (${shown.length} of ${all.length})`), form);
}
