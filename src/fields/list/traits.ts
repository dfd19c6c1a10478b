/** How the traits of `select` and `multiselect` differ where the options come from a file. */
import type { Slot } from '../../engine/verdict.ts';
import type { PageNeeds, Sampler } from '../traits.ts';
import { filterOf } from './listed.ts';
import { listOfRows } from './option-list.ts';

const OWN_OPTION_SHARE = 0.05;

export const LIST_PAGE: PageNeeds = {
  feature: 'lists',
  answerFolder: 'list',
  messages: ['typeToSearch', 'searching', 'searchFailed', 'choiceCleared'],
};

/** Up to `wanted` values that the earlier answers allow. The first rows are the most popular, so a chart has a shape. */
export function sampleValues({ field, scope }: Slot, { random }: Sampler, wanted: number): string[] {
  const list = listOfRows(field.optionsFrom!);
  const { rows } = list.search('', filterOf(field, scope));
  const own = field.options!.at(-1);
  if (own && (rows.length === 0 || (wanted === 1 && random() < OWN_OPTION_SHARE))) return [own.value];
  const places = new Set<number>();
  while (places.size < Math.min(wanted, rows.length)) {
    let place = Math.floor((rows.length + 1) ** random()) - 1;
    while (places.has(place)) place = (place + 1) % rows.length;
    places.add(place);
  }
  return [...places].sort((a, b) => a - b).map((place) => list.valueAt(rows[place]!));
}
