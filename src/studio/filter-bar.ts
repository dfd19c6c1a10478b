import type { Element } from 'hast';
import type { Filter } from '../results/filter.ts';
import { drawBar, type BarOptions } from './filters/bar.ts';
import type { FormVisit } from './route.ts';

export { FILTER_FORM } from './filters/bar.ts';

/** The filter that the inbox, the summary and the export share. `path` is the tab that it reloads; wrap its route in `filtering`. */
export function filterBar(
  visit: FormVisit,
  path: string,
  filter: Filter,
  options: BarOptions = {},
): Promise<Element> {
  return drawBar(visit, path, filter, options);
}
