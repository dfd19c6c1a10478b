import { Refusal } from '../errors/refusal.ts';
import type { Db } from '../store/db.ts';
import { movesOf } from '../store/forms.ts';
import type { FormId } from '../store/forms/id.ts';
import { scanRows, type Scan, type Scanned } from '../store/submissions/scan.ts';
import { matchesAnswers, type Filter } from './filter.ts';

export interface ScanOptions extends Omit<Scan, 'words'> {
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
  const { search = '', value = '' } = filter;
  const moves = await movesOf(db, form);
  for await (const rows of scanRows(db, form, filter, { ...scan, words: `${search} ${value}` })) {
    // A refusal, so that it is not logged as a failure.
    if (signal?.aborted) throw new Refusal(400, 'The request was cancelled.');
    const batch = rows.filter(({ submission }) => matchesAnswers(filter, submission));
    if (batch.length > 0) yield batch;
  }
  // Or an export would end early, and pass for whole.
  if ((await movesOf(db, form)) !== moves)
    throw new Refusal(
      409,
      'The form’s submissions were moved to or from another workspace meanwhile. Try again.',
    );
}
