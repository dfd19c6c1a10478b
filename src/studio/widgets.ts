/** Small parts that several pages show. */
import type { Element, Properties } from 'hast';
import { h, type Child } from 'hastscript';
import { inlineCommand } from './copyable.ts';

/** Rows repeat a button's words, so a screen reader also hears what it is about. */
export function withUnseen(words: string, subject: string): Element {
  return h('span', words, h('span.unseen', subject));
}

/** It takes the focus, so that a screen reader says it first. */
export function problem(...children: Child[]): Element {
  return h('div.notice.problem', { role: 'alert', tabIndex: -1, autoFocus: true }, ...children);
}

/** A wide table scrolls by itself, by keyboard too. A row's cells are `<td>` or `<th>` elements, or their content. */
export function table(name: string, headings: Child[], rows: Child[][]): Element {
  const isCell = (child: Child): child is Element => /^t[dh]$/.test((child as Element | null)?.tagName ?? '');
  const row = (cells: Child[], tag: string, properties: Properties = {}): Element =>
    h('tr', ...cells.map((cell) => (isCell(cell) ? cell : h(tag, properties, cell))));
  const head = h('thead', row(headings, 'th', { scope: 'col' }));
  const body = rows.map((cells) => row(cells, 'td'));
  return h('section.table', { ariaLabel: name, tabIndex: 0 }, h('table', head, h('tbody', body)));
}

export function figures(selector: string, pairs: Record<string, Child>): Element {
  const items = Object.entries(pairs).map(([name, value]) => h('div', h('dt', name), h('dd', value)));
  return h(selector, items);
}

/** The links to either side, in a list that has the newest first. */
export function newerAndOlder(newer: string | undefined, older: string | undefined): Child {
  return [
    newer && h('a.button', { href: newer, rel: ['prev'] }, 'Newer'),
    older && h('a.button', { href: older, rel: ['next'] }, 'Older'),
  ];
}

const MOMENT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });

/** In UTC; the Studio's script rewrites it in the reader's own zone. */
export function moment(iso: string): Element {
  return h('time', { dateTime: iso }, `${MOMENT.format(new Date(iso))} UTC`);
}

/** For a time that was set in a form's own zone, which may not be the reader's. */
export function zonedMoment(iso: string): Element {
  const time = moment(iso);
  return { ...time, properties: { ...time.properties, dataZoned: '' } };
}

export function count(value: number): string {
  return value.toLocaleString('en');
}

export function emptyCard(title: string, text: Child): Element {
  return h('div.card.empty', h('h2', title), h('p', text));
}

/** A sentence in which backticks mark code. A command gets a Copy button. */
export function withCode(text: string): (Element | string)[] {
  const code = (part: string): Element => (part.startsWith('npx ') ? inlineCommand(part) : h('code', part));
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? code(part) : part));
}

export function badge(text: string): Element {
  return h('span.badge', { dataKind: text }, text);
}
