import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Bar } from '../../../results/summary/figures.ts';
import { annotated, barCount, intervalWords, linked, NOT_OFFERED, percent, smallMark } from '../wording.ts';

export interface TableRow {
  label: string;
  href?: string;
  small?: boolean;
  /** Words in place of the cells say why there are none. */
  cells: Child[] | string;
}

/** A chart's figures. The first heading is that of the rows' labels. */
export function figuresTable(caption: string, [corner, ...headings]: string[], rows: TableRow[]): Element {
  const head = headings.map((heading) => h('th.number', { scope: 'col' }, h('bdi', heading)));
  const body = rows.map(({ label, href, small, cells }) =>
    h(
      'tr',
      h('th', { scope: 'row' }, linked(href, label), small ? smallMark() : null),
      typeof cells === 'string'
        ? h('td.muted', { colSpan: headings.length }, cells)
        : cells.map((cell) => h('td.number', cell)),
    ),
  );
  const table = h(
    'table',
    h('caption.unseen', caption),
    h('thead', h('tr', h('th', { scope: 'col' }, h('bdi', corner)), head)),
    h('tbody', body),
  );
  // Not a landmark: a summary has too many, and two questions can have one label.
  return h('div.table', { role: 'group', ariaLabel: caption, tabIndex: 0 }, table);
}

export function folded(subject: string, ...tables: Child[]): Element {
  return h('details.numbers', h('summary', 'Table', h('span.unseen', `: ${subject}`)), ...tables);
}

export function shareCell(bar: Bar & { href?: string }): Child {
  if (bar.offered === 0) return NOT_OFFERED;
  const figure = linked(bar.href, `${percent(bar.percent)} ${barCount(bar)}`);
  return annotated(figure, intervalWords(bar.interval, percent));
}

export const INTERVALS_NOTE = 'Under each figure is its 95% interval.';
