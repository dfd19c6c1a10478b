import type { Element } from 'hast';
import { h } from 'hastscript';
import { filterQuery, LONGEST_PART, type Filter } from '../../results/filter.ts';
import type { MixedScales } from '../../results/where/mixed-scales.ts';
import type { Query } from '../route.ts';

/** Each scale links to the same filter on the versions that have it. */
export function scaleNotice(
  { label, scales }: MixedScales,
  filter: Filter,
  link: (to: Query) => string,
): Element {
  const choices = scales.map(({ words, versions }, index) => {
    const version = versions.join();
    const href = link({ ...filterQuery(filter), version });
    const shown = h('bdi', words);
    return [index > 0 ? ' or ' : '', version.length > LONGEST_PART ? shown : h('a', { href }, shown)];
  });
  return h(
    'p.notice',
    'The scale of “',
    h('bdi', label),
    '” has changed, so this filter mixes answers that do not mean the same. Keep to one scale: ',
    choices.flat(),
    '.',
  );
}
