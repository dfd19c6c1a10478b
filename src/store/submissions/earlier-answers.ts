/** What edits replaced, for a search. */
import { sql, type SelectQueryBuilder } from 'kysely';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import type { Tables } from '../tables.ts';
import type { EarlierAnswers } from './timeline.ts';

export interface Replaced extends EarlierAnswers {
  /** The submission's. */
  id: string;
}

type Edits = SelectQueryBuilder<Tables, 'submission_events', object>;

const AT_ONCE = { rows: 500, bytes: 1024 * 1024 };

/** In the words of the index `events_with_earlier`, so that it is used. */
function edits(db: Db): Edits {
  return db.selectFrom('submission_events').where('earlier', 'is not', null);
}

/** Each may be as large as a submission, so their sizes are read first. */
async function* batchesOf(db: Db, chosen: Edits): AsyncGenerator<Replaced[]> {
  for (let rest = chosen; ;) {
    const sizes = await rest
      .select(['submission_id', 'seq', sql<number>`octet_length(earlier)`.as('bytes')])
      .orderBy('submission_id', 'desc')
      .orderBy('seq', 'desc')
      .limit(AT_ONCE.rows)
      .execute();
    for (let start = 0, end = 0; start < sizes.length; start = end) {
      for (let bytes = 0; end < sizes.length && bytes < AT_ONCE.bytes; end++) bytes += sizes[end]!.bytes;
      const seqs = sizes.slice(start, end).map(({ seq }) => seq);
      const rows = await edits(db)
        .select(['submission_id', 'earlier'])
        .where('seq', 'in', seqs)
        .orderBy('submission_id', 'desc')
        .orderBy('seq', 'desc')
        .execute();
      yield rows.map((row) => ({ ...(JSON.parse(row.earlier!) as EarlierAnswers), id: row.submission_id }));
    }
    if (sizes.length < AT_ONCE.rows) return;
    const { submission_id: id, seq } = sizes.at(-1)!;
    rest = chosen.where(sql<boolean>`(submission_id, seq) < (${id}, ${seq})`);
  }
}

export function replacedIn(db: Db, id: string): AsyncGenerator<Replaced[]> {
  return batchesOf(db, edits(db).where('submission_id', '=', id));
}

/** By their submissions' ids, descending from before `before`. */
export function replacedInForm(db: Db, form: FormId, before?: string): AsyncGenerator<Replaced[]> {
  // Not a join, which might walk all of the form's submissions to find the few that were edited.
  const formOf = sql<FormId>`(select form from submissions where submissions.id = submission_id)`;
  const ofForm = edits(db).where(formOf, '=', form);
  return batchesOf(db, before ? ofForm.where('submission_id', '<', before) : ofForm);
}
