import type { Outcome } from '../engine/submission.ts';
import { Refusal } from '../errors/refusal.ts';
import type { Db } from '../store/db.ts';
import type { FormId } from '../store/forms/id.ts';
import { listPartials, type StoredPartial } from '../store/studies/partials.ts';
import type { RowFilter, Scanned } from '../store/submissions/scan.ts';
import type { Filter } from './filter.ts';
import { stopIfCancelled } from './interruptions.ts';
import { createMatcher } from './matcher.ts';

/** Each may be as large as a submission. */
const BATCH_SIZE = 20;

/** What the store tells of a submission from its columns. */
function passes({ channel, locale, versions, period }: RowFilter, partial: StoredPartial): boolean {
  return (
    (!channel || channel === partial.channel) &&
    (!locale || locale === partial.locale) &&
    (!versions || versions.includes(partial.version)) &&
    (!period || (period.earliest <= partial.submittedAt && partial.submittedAt <= period.latest))
  );
}

/** It has no status, and an `outcome()` that equals none of the outcomes. */
function asRow(partial: StoredPartial): Scanned {
  const submission = { ...partial, status: 'new', outcome: 'partial' as Outcome } as const;
  return { seq: partial.seq, submission, characters: 0 };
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
  const matcher = await createMatcher(db, form, filter);
  for (let after: number | undefined; ;) {
    const batch = await listPartials(db, form, { after, limit: BATCH_SIZE, isOldestFirst: true });
    stopIfCancelled(signal);
    const rows = await matcher.keep(batch.filter((partial) => passes(matcher.rowFilter, partial)).map(asRow));
    yield batch.filter(({ seq }) => rows.some((row) => row.seq === seq));
    if (batch.length < BATCH_SIZE) return;
    after = batch.at(-1)!.seq;
  }
}
