/** What can be done to one stored response. Each is one transaction, with the timeline and the outbox in it. */
import { admission, type Unmet } from '../../engine/claims.ts';
import { changedKeys, isStanding, type Answers, type Outcome } from '../../engine/submission.ts';
import type { Actor } from '../accounts/person.ts';
import { inTransaction, type Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { getSubmissionRow } from '../submissions/read.ts';
import type { SubmissionRow } from '../submissions/rows.ts';
import type { EarlierAnswers } from '../submissions/timeline.ts';
import { claimUploads, hasUploads } from '../submissions/uploads.ts';
import type { KeyedClaim, Ledger } from './ledger.ts';
import { moveUp } from './move-up.ts';
import { openCountedLedger } from './recount.ts';
import { NOBODY, recordChange } from './record.ts';
import { heldBy, keptBy, poolsOf, takeOut, type Claimant } from './responses.ts';

export type ChangeResult =
  /** `same` is a repeat, which wrote nothing. */
  | { kind: 'changed' | 'same'; outcome: Outcome }
  /** Its outcome rules the change out. */
  | { kind: 'ended'; outcome: Outcome }
  /** It stays as it was. */
  | { kind: 'short'; shortfall: Unmet[] }
  /** `stale`: it has other answers than the editor began from. */
  | { kind: 'missing' | 'stale' | 'missing-upload' };

export interface AnswerChange {
  version: string;
  locale: string;
  answers: Answers;
  notShown: string;
  uploads?: string[];
  endedAs?: 'screened';
  viaAgent?: boolean;
  /** Given the stored answers, tells whether they are the ones that the editor saw. */
  isBase?: (answers: Answers) => boolean;
}

function changeOne(
  db: Db,
  form: FormId,
  id: string,
  change: (ledger: Ledger, response: Claimant) => Promise<ChangeResult>,
): Promise<ChangeResult> {
  return inTransaction(db, async (transaction) => {
    const ledger = await openCountedLedger(transaction, form);
    // A refusal leaves the ledger unsaved.
    const response = await takeOut(ledger, id);
    if (!response) return { kind: 'missing' };
    const result = await change(ledger, response);
    if (result.kind === 'changed') await moveUp(ledger);
    return result;
  });
}

/** With no actor, the person who answered cancels. */
export function cancelSubmission(db: Db, form: FormId, id: string, actor?: Actor): Promise<ChangeResult> {
  return changeOne(db, form, id, async (ledger, response) => {
    const { outcome } = response;
    if (!isStanding(response.outcome)) return { kind: outcome === 'cancelled' ? 'same' : 'ended', outcome };
    await recordChange(ledger, [response], { kind: 'cancelled', outcome: 'cancelled', actor });
    return { kind: 'changed', outcome: 'cancelled' };
  });
}

/** The owner may go past any limit, but may not give a `unique` answer to two. A screened response is not whole. */
export function admitSubmission(db: Db, form: FormId, id: string, actor: Actor): Promise<ChangeResult> {
  return changeOne(db, form, id, async (ledger, response) => {
    const { outcome } = response;
    if (outcome === 'complete') return { kind: 'same', outcome };
    if (outcome === 'screened') return { kind: 'ended', outcome };
    const claims = heldBy(response);
    const doubles = ledger.unmet(claims, keptBy(response)).filter(({ kind }) => kind === 'unique');
    if (doubles.length > 0) return { kind: 'short', shortfall: doubles };
    ledger.add(claims, 'complete');
    await recordChange(ledger, [response], { kind: 'admitted', outcome: 'complete', actor });
    return { kind: 'changed', outcome: 'complete' };
  });
}

function differences({ version, answers: json }: SubmissionRow, after: Answers): EarlierAnswers {
  const before = JSON.parse(json) as Answers;
  const keys = changedKeys(before, after);
  const changed = new Set(keys);
  return {
    version,
    keys,
    answers: Object.fromEntries(Object.entries(before).filter(([key]) => changed.has(key))),
  };
}

/** Someone who has a place never trades it for one on the waiting list. */
function outcomeAfterEdit(ledger: Ledger, response: Claimant, claims: KeyedClaim[]): Outcome | Unmet[] {
  const { status, outcome } = response;
  return status === 'spam'
    ? outcome
    : admission(ledger.unmet(claims, keptBy(response)), outcome === 'waiting');
}

/** The files of the earlier answers stay, since the timeline names them. */
export function changeAnswers(db: Db, form: FormId, id: string, change: AnswerChange): Promise<ChangeResult> {
  const { version, locale, notShown, uploads = [], viaAgent } = change;
  const answers = JSON.stringify(change.answers);
  return changeOne(db, form, id, async (ledger, response) => {
    const row = (await getSubmissionRow(ledger.db, id))!;
    const earlier = differences(row, change.answers);
    if (earlier.keys.length === 0 && response.outcome !== 'cancelled')
      return { kind: 'same', outcome: response.outcome };
    if (!isStanding(response.outcome)) return { kind: 'ended', outcome: response.outcome };
    if (change.isBase?.(JSON.parse(row.answers) as Answers) === false) return { kind: 'stale' };
    if (!(await hasUploads(ledger.db, form, uploads))) return { kind: 'missing-upload' };

    const claims = ledger.claimsOf(answers, response.submittedAt);
    await ledger.load(poolsOf([{ claims }]));
    const outcome = change.endedAs ?? outcomeAfterEdit(ledger, response, claims);
    if (Array.isArray(outcome)) return { kind: 'short', shortfall: outcome };
    ledger.add(heldBy({ ...response, claims }), outcome);
    await ledger.db
      .updateTable('submissions')
      .set({ version, locale, answers, not_shown: notShown })
      .where('id', '=', id)
      .execute();
    if (uploads.length > 0) await claimUploads(ledger.db, id, uploads);
    await recordChange(ledger, [response], {
      kind: 'edited',
      outcome,
      actor: { ...NOBODY, viaAgent },
      earlier,
    });
    return { kind: 'changed', outcome };
  });
}
