import type { FormId } from '../store/forms/id.ts';
import type { Store } from '../store/store.ts';
import type { Filter } from './filter.ts';
import { scanSubmissions, type ScanOptions } from './scan.ts';

/** How many of a form's submissions pass a filter. */
export async function countMatching(
  store: Store,
  form: FormId,
  filter: Filter,
  options: Pick<ScanOptions, 'signal'> = {},
): Promise<number> {
  let total = 0;
  for await (const batch of scanSubmissions(store.reports, form, filter, options)) total += batch.length;
  return total;
}
