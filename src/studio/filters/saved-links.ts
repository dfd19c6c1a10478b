import { h, type Child } from 'hastscript';
import { listSavedFilters } from '../../store/saved-filters.ts';
import type { FormVisit, Query } from '../route.ts';

/** The value of `tab` for a tab's path, and back: the page of saved filters leads to where it was opened from. */
export const TABS: Record<string, string> = { inbox: '', summary: '/summary', export: '/export' };

/** The bar's part of the saved filters. Its button sends the form, so it saves what the screen says. */
export async function savedLinks(
  visit: FormVisit,
  path: string,
  link: (saved: Query) => string,
): Promise<Child> {
  const saved = await listSavedFilters(visit.db, visit.form.id);
  const isOwner = visit.role === 'owner';
  if (saved.length === 0 && !isOwner) return null;
  const tab = Object.keys(TABS).find((name) => TABS[name] === path) ?? 'inbox';
  const items = saved.map(({ name, query }) => h('li.chip', h('a', { href: link(query) }, h('bdi', name))));
  const button = { type: 'submit', formAction: visit.formUrl('/filters'), name: 'tab', value: tab };
  return h(
    'div.saved',
    saved.length > 0 ? h('ul.chips', { ariaLabel: 'Saved filters' }, h('li.joiner', 'Saved:'), items) : null,
    isOwner ? h('button', button, saved.length > 0 ? 'Save or manage filters…' : 'Save this filter…') : null,
  );
}
