import { h, type Child } from 'hastscript';
import type { SavedFilter } from '../../store/saved-filters.ts';
import type { FormVisit, Query } from '../route.ts';

/** The value of `tab` for a tab's path, and back: the page of saved filters leads to where it was opened from. */
export const TABS: Record<string, string> = { inbox: '', summary: '/summary', export: '/export' };

export function savedLinks(saved: SavedFilter[], link: (saved: Query) => string): Child {
  if (saved.length === 0) return null;
  const items = saved.map(({ name, query }) => h('li.chip', h('a', { href: link(query) }, h('bdi', name))));
  return h('ul.chips.saved', { ariaLabel: 'Saved filters' }, h('li.joiner', 'Saved:'), items);
}

/** It sends the bar's form, so it saves what the screen says. */
export function saveButton(visit: FormVisit, path: string, saved: SavedFilter[]): Child {
  if (visit.role !== 'owner') return null;
  const tab = Object.keys(TABS).find((name) => TABS[name] === path) ?? 'inbox';
  const button = { type: 'submit', formAction: visit.formUrl('/filters'), name: 'tab', value: tab };
  return h('button', button, saved.length > 0 ? 'Save or manage…' : 'Save this filter…');
}
