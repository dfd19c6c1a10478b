import type { Outcome } from '../../engine/submission.ts';
import type { Actor } from '../accounts/person.ts';
import { queueChanges } from '../deliveries/outbox.ts';
import { countOutcomes } from '../submissions/counts.ts';
import { eventOf, type EarlierAnswers } from '../submissions/timeline.ts';
import type { Ledger } from './ledger.ts';
import type { Claimant } from './responses.ts';
import type { ChangeKind } from './tables.ts';

/** For the timeline, where no member acted. */
export const NOBODY: Actor = { id: '', name: '' };

interface Recorded {
  kind: ChangeKind;
  outcome: Outcome;
  actor?: Actor;
  earlier?: EarlierAnswers;
  fullQuota?: string;
}

/** The only place where a stored outcome changes. It writes the timeline and, except for spam, the outbox. */
export async function recordChange(
  { db, form }: Ledger,
  responses: Claimant[],
  { kind, outcome, actor = NOBODY, earlier, fullQuota }: Recorded,
): Promise<void> {
  if (responses.length === 0) return;
  const ids = responses.map(({ id }) => id);
  await db
    .updateTable('submissions')
    .set({ outcome, full_quota: fullQuota ?? null, updated_at: new Date().toISOString() })
    .where('id', 'in', ids)
    .execute();
  await countOutcomes(db, form, responses, -1);
  await countOutcomes(
    db,
    form,
    responses.map(({ status }) => ({ status, outcome })),
    1,
  );
  const events = responses.map((response) => ({
    ...eventOf(response.id, actor),
    change: kind,
    from_outcome: response.outcome,
    to_outcome: outcome,
    earlier: earlier ? JSON.stringify(earlier) : null,
  }));
  await db.insertInto('submission_events').values(events).execute();
  const told = responses.filter(({ status }) => status !== 'spam');
  if (told.length > 0)
    await queueChanges(
      db,
      form,
      told.map(({ id }) => ({ id, kind, outcome })),
    );
}
