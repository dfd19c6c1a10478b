/** What the filter holds, in words, each with a link that takes it out. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { filterQuery, type Filter } from '../../results/filter.ts';
import { MATCHES, readCondition, readGroup, writeGroup } from '../../results/where/menus.ts';
import type { Questions } from '../../results/where/questions.ts';
import { factsInWords, partInWords } from '../../results/where/words.ts';
import type { Query } from '../route.ts';
import { QUESTION_ID } from './condition-menus.ts';
import { MENU } from './typed.ts';

export const WHERE_ID = 'filter-where';

function chip(words: string, removal: string, change?: string): Element {
  const text = h('bdi', words);
  return h(
    'li.chip',
    change ? h('a', { href: change }, h('span.unseen', 'Change: '), text) : text,
    h('a.remove', { href: removal, ariaLabel: `Remove: ${words}` }, '×'),
  );
}

/** `link` gives this page with another filter. The search has its own box, and so no chip. */
export function chips(
  questions: Questions,
  filter: Filter,
  link: (query: Query) => string,
): { total: number; list: Child } {
  const changed = (changes: Query): string => link({ ...filterQuery(filter), ...changes });
  const facts = factsInWords(questions, { ...filter, search: undefined }).map(({ keys, words }) =>
    chip(words, changed(Object.fromEntries(keys.map((key) => [key, undefined])))),
  );
  const { match, parts } = readGroup(filter.where);
  const conditions = parts.map((part, index) =>
    chip(
      partInWords(questions, part),
      changed({ where: writeGroup({ match, parts: parts.toSpliced(index, 1) }) }),
      `${changed({ [MENU.replaces]: part })}#${readCondition(questions, part) ? QUESTION_ID : WHERE_ID}`,
    ),
  );
  const total = facts.length + conditions.length;
  if (total === 0 && !filter.search) return { total, list: null };
  const joiner =
    match === 'all' ? null : h('li.joiner', `${MATCHES[match].replace('the conditions', 'these')}:`);
  const clear = h('li', h('a.clear', { href: link({ timezone: filter.timezone }) }, 'Clear filters'));
  return { total, list: h('ul.chips', { ariaLabel: 'Filters in use' }, facts, joiner, conditions, clear) };
}
