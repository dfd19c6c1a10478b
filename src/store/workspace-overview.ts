/** What a list of all of a workspace's forms needs, in one query each however many there are. */
import type { Db } from './db.ts';
import type { FormId } from './forms/id.ts';
import { NOT_COMPLETE } from './submissions/by-outcome.ts';

/** Spam is left out. */
export interface Activity {
  unread: number;
  total: number;
  latestAt?: string;
  /** Some submission, if only of spam, is not complete. */
  hasIncomplete?: boolean;
}

export async function activityIn(db: Db, workspace: string): Promise<Map<FormId, Activity>> {
  const rows = await db
    .selectFrom('forms')
    .where('workspace', '=', workspace)
    .select((eb) => {
      const counts = eb.selectFrom('submission_counts').whereRef('submission_counts.form', '=', 'forms.id');
      return [
        'forms.id',
        counts.where('status', '=', 'new').select('total').as('unread'),
        counts
          .where('status', '!=', 'spam')
          .select(({ fn }) => fn.sum<number>('total').as('total'))
          .as('total'),
        eb
          .selectFrom('submissions')
          .whereRef('submissions.form', '=', 'forms.id')
          .where('status', '!=', 'spam')
          .orderBy('seq', 'desc')
          .limit(1)
          .select('submitted_at')
          .as('latest'),
        eb
          .selectFrom('submissions')
          .whereRef('submissions.form', '=', 'forms.id')
          .where(NOT_COMPLETE)
          .limit(1)
          .select('outcome')
          .as('other'),
      ];
    })
    .execute();
  return new Map(
    rows.map(({ id, unread, total, latest, other }) => [
      id,
      {
        unread: Number(unread),
        total: Number(total),
        latestAt: latest ?? undefined,
        hasIncomplete: other !== null,
      },
    ]),
  );
}

export interface DraftOpening {
  handle: string;
  file: string;
  savedBy: string;
  savedAt: string;
  /** The start of its text, which may be megabytes long. */
  opening: string;
}

const OPENING_LENGTH = 20_000;

export function draftOpeningsIn(db: Db, workspace: string): Promise<DraftOpening[]> {
  return db
    .selectFrom('drafts')
    .where('workspace', '=', workspace)
    .select((eb) => [
      'handle',
      'file',
      'saved_by as savedBy',
      'saved_at as savedAt',
      eb.fn<string>('substr', ['text', eb.lit(1), eb.lit(OPENING_LENGTH)]).as('opening'),
    ])
    .execute();
}

/** Those of every workspace, drafts included. */
export async function knownHandles(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('forms')
    .select('handle')
    .union(db.selectFrom('drafts').select('handle'))
    .execute();
  return rows.map(({ handle }) => handle);
}
