import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Definition } from '../../engine/form.ts';
import type { Filter } from '../../results/filter.ts';
import { filterInWords } from '../../results/where/words.ts';

/** Paper has no address and no filter bar, so it says when it was made and of whom. */
export function reportHead(title: string, versions: Definition[], filter: Filter): Element {
  const { timezone: timeZone = 'UTC' } = filter;
  const now = new Date().toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short', timeZone });
  const conditions = filterInWords(versions, filter).flatMap((words, index) => [
    index > 0 ? '; ' : '',
    h('bdi', words),
  ]);
  return h(
    'div.report-head.printed',
    h('p.muted', `${title} as of ${now} (${timeZone})`),
    h('p', h('b', 'Filter: '), conditions.length > 0 ? conditions : 'none'),
  );
}
