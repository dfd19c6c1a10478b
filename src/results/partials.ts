import { Refusal } from '../errors/refusal.ts';
import type { Db } from '../store/db.ts';
import type { FormId } from '../store/forms/id.ts';
import { listPartials, type StoredPartial } from '../store/studies/partials.ts';
import { matchesAnswers, type Filter } from './filter.ts';

/** Each may be as large as a submission. */
const BATCH_SIZE = 20;

function passes(filter: Filter, partial: StoredPartial): boolean {
  const day = partial.submittedAt.slice(0, 10);
  const { channel = partial.channel, from = day, to = day } = filter;
  return channel === partial.channel && from <= day && day <= to && matchesAnswers(filter, partial);
}

/** A form's partials that pass a filter, oldest first. Dates go by the last page turn. */
export async function* scanPartials(
  db: Db,
  form: FormId,
  filter: Filter,
  signal?: AbortSignal,
): AsyncGenerator<StoredPartial[]> {
  for (const name of ['status', 'outcome'] as const)
    if ((filter[name] ?? 'all') !== 'all') throw new Refusal(400, `Partials have no ${name} to filter by.`);
  for (let after: number | undefined; ;) {
    const batch = await listPartials(db, form, { after, limit: BATCH_SIZE, isOldestFirst: true });
    if (signal?.aborted) throw new Refusal(400, 'The request was cancelled.');
    yield batch.filter((partial) => passes(filter, partial));
    if (batch.length < BATCH_SIZE) return;
    after = batch.at(-1)!.seq;
  }
}
