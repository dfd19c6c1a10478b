import type { FormId } from '../store/forms/id.ts';
import type { Store } from '../store/store.ts';
import { scanBlocks, type BlockScan } from './blocks/scan.ts';
import type { Filter } from './filter.ts';

/** How many of a form's submissions pass a filter. */
export async function countMatching(
  store: Store,
  form: FormId,
  filter: Filter,
  options: Pick<BlockScan, 'signal' | 'onProgress'> = {},
): Promise<number> {
  let total = 0;
  for await (const { rows } of scanBlocks(store, form, filter, options)) total += rows.length;
  return total;
}
