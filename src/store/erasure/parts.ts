import type { Answers, StoredSubmission } from '../../engine/submission.ts';
import type { Actor } from '../accounts/person.ts';
import { inTransaction, type Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import type { Ledger } from '../places/ledger.ts';
import { moveUpAll } from '../places/move-up.ts';
import { openCountedLedger } from '../places/recount.ts';
import { heldBy, takeOut } from '../places/responses.ts';
import { locateSubmission } from '../submissions/read.ts';
import type { EarlierAnswers } from '../submissions/timeline.ts';
import { addChores } from './chores.ts';
import { editsOf, partsRevision } from './history.ts';
import { logErasures } from './log.ts';
import type { PartKind } from './tables.ts';
import { holdersOf } from './traces.ts';

export type Remains = Pick<StoredSubmission, 'answers' | 'notShown' | 'order'>;

export interface PartsChange {
  /** The `partsRevision` that the rest was worked out from. */
  revision: number;
  parts: { kind: PartKind; part: string }[];
  /** Absent where only notes go. */
  answers?: {
    remains: Remains;
    /** The top-level keys whose history goes. */
    keys: string[];
    strip(earlier: EarlierAnswers): EarlierAnswers;
  };
  /** The `seq` of each. */
  notes: number[];
}

/** The outcome stays. Its claims follow from the answers that are left, so someone who waits may now fit. */
async function replaceAnswers(
  ledger: Ledger,
  id: string,
  { answers, notShown, order }: Remains,
): Promise<void> {
  const response = (await takeOut(ledger, id))!;
  const json = JSON.stringify(answers);
  ledger.add(heldBy({ ...response, claims: ledger.claimsOf(json, response.submittedAt) }), response.outcome);
  await ledger.db
    .updateTable('submissions')
    .set({
      answers: json,
      not_shown: notShown,
      shown_order: order ? JSON.stringify(order) : null,
      updated_at: new Date().toISOString(),
    })
    .where('id', '=', id)
    .execute();
  if (ledger.rules) await moveUpAll(ledger);
}

/** Gives the ids of the files to remove. */
async function eraseAnswers(
  db: Db,
  form: FormId,
  id: string,
  change: NonNullable<PartsChange['answers']>,
): Promise<string[]> {
  const row = await db
    .selectFrom('submissions')
    .select(['answers', 'idempotency_key as key', 'idempotency_digest as digest'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const holders = await holdersOf(db, id, row.key);
  holders.traces.compare(JSON.parse(row.answers) as Answers, change.remains.answers);
  for await (const { seq, earlier } of editsOf(db, id)) {
    const left = change.strip(earlier);
    holders.traces.compare(earlier.answers, left.answers);
    const json = JSON.stringify(left);
    if (json !== JSON.stringify(earlier))
      await db.updateTable('submission_events').set({ earlier: json }).where('seq', '=', seq).execute();
  }
  if (JSON.stringify(change.remains.answers) !== row.answers)
    await replaceAnswers(await openCountedLedger(db, form), id, change.remains);
  // The digest would confirm a guess at the answers, and a plain post's key ends with it.
  const key = row.digest && row.key?.endsWith(row.digest) ? null : row.key;
  await db
    .updateTable('submissions')
    .set({ idempotency_key: key, idempotency_digest: null })
    .where('id', '=', id)
    .execute();
  return holders.clear(change.keys);
}

/** One transaction, with the log in it. `stale`: it was edited or lost a part since, so a number may mean another. */
export function eraseStoredParts(
  db: Db,
  form: FormId,
  id: string,
  { revision, parts, answers, notes }: PartsChange,
  actor: Actor,
): Promise<'erased' | 'stale' | 'missing'> {
  return inTransaction(db, async (transaction) => {
    if ((await locateSubmission(transaction, id))?.form !== form) return 'missing';
    if ((await partsRevision(transaction, id)) !== revision) return 'stale';
    for (const seq of notes)
      await transaction.deleteFrom('submission_events').where('seq', '=', seq).execute();
    await addChores(transaction, answers && (await eraseAnswers(transaction, form, id, answers)));
    const erased = parts.map((part) => ({ ...part, subject: id }));
    await logErasures(transaction, form, actor, erased);
    return 'erased';
  });
}
