import type { Db } from '../store/db.ts';
import type { FormId } from '../store/forms/id.ts';
import { scanRows, type Scan, type Scanned } from '../store/submissions/scan.ts';
import { lookUp } from './blocks/lookup.ts';
import type { Filter } from './filter.ts';
import { watchScan } from './interruptions.ts';
import { createMatcher } from './matcher.ts';

export interface ScanOptions extends Omit<Scan, 'within'> {
  /** Ends the scan even while nothing matches. */
  signal?: AbortSignal;
}

/** A form's submissions that pass a filter, in batches, so that memory stays flat and other work gets its turn. */
export async function* scanSubmissions(
  db: Db,
  form: FormId,
  filter: Filter,
  { signal, ...scan }: ScanOptions = {},
): AsyncGenerator<Scanned[]> {
  const watch = await watchScan(db, form, signal);
  const matcher = await createMatcher(db, form, filter);
  const candidates = matcher.readsAnswers
    ? lookUp(db, form, matcher, scan)
    : scanRows(db, form, matcher.rowFilter, scan);
  for await (const rows of candidates) {
    watch.step();
    const batch = await matcher.keep(rows);
    if (batch.length > 0) yield batch;
  }
  await watch.end();
}
