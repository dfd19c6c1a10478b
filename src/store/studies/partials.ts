/** Unfinished answers, one row for each response in progress. They are no submissions, so nothing delivers or counts them. */
import type { Selectable } from 'kysely';
import { LIMITS } from '../../engine/limits.ts';
import type { Answers, StoredSubmission } from '../../engine/submission.ts';
import { inTransaction, type Db } from '../db.ts';
import { deleteInBatches } from '../delete-in-batches.ts';
import { handleIn, type FormId } from '../forms/id.ts';
import { createId } from '../id.ts';
import { getStart } from '../starts/rows.ts';
import type { Tables } from '../tables.ts';

/** In the shape of a submission, so that the same readers serve. `submittedAt` is its last page turn. */
export interface StoredPartial extends Omit<StoredSubmission, 'status' | 'outcome'> {
  /** Its place in the order of first turns. */
  seq: number;
  /** Its first page turn. */
  startedAt: string;
  /** The key of the page that the person turned to last, or `REVIEW_PAGE`. */
  page: string;
}

export interface NewPartial extends Pick<StoredPartial, 'version' | 'channel' | 'locale' | 'page' | 'seed'> {
  form: FormId;
  /** The id of the response's start. */
  start: string;
  notShown: string;
  /** JSON. */
  answers: string;
}

const DROPPED_AT_ONCE = 200;

function decode(row: Selectable<Tables['partials']>): StoredPartial {
  const { seq, id, version, channel, locale, page } = row;
  return {
    seq,
    id,
    form: handleIn(row.form),
    version,
    submittedAt: row.updated_at,
    startedAt: row.started_at,
    channel,
    locale,
    page,
    answers: JSON.parse(row.answers) as Answers,
    notShown: row.not_shown,
    seed: row.seed ?? undefined,
  };
}

async function dropOldest(db: Db, form: FormId): Promise<void> {
  const ofForm = db.selectFrom('partials').select('seq').where('form', '=', form);
  const surplus = ofForm.orderBy('seq', 'desc').limit(DROPPED_AT_ONCE).offset(LIMITS.partials);
  await db.deleteFrom('partials').where('seq', 'in', surplus).execute();
}

/** Each replaces the earlier one of its start. */
export function keepPartials(db: Db, batch: NewPartial[]): Promise<void> {
  return inTransaction(db, async (transaction) => {
    const now = new Date();
    const grown = new Set<FormId>();
    for (const { start, form, notShown, seed, ...rest } of batch) {
      // Nobody waits for a turn, so it may arrive after its response's submit.
      if ((await getStart(transaction, form, start))?.isSpent) continue;
      const id = createId(now.getTime());
      const latest = { ...rest, not_shown: notShown, seed: seed ?? null, updated_at: now.toISOString() };
      const kept = await transaction
        .insertInto('partials')
        .values({ ...latest, id, start, form, started_at: latest.updated_at })
        .onConflict((conflict) => conflict.column('start').doUpdateSet(latest))
        .returning('id')
        .executeTakeFirstOrThrow();
      if (kept.id === id) grown.add(form);
    }
    for (const form of grown) await dropOldest(transaction, form);
  });
}

export async function dropPartialOf(db: Db, start: string): Promise<void> {
  await db.deleteFrom('partials').where('start', '=', start).execute();
}

export interface PartialsPage {
  /** The `seq` of the last one of the page before. */
  after?: number;
  limit: number;
  isOldestFirst?: boolean;
}

/** The newest first, unless asked otherwise. */
export async function listPartials(
  db: Db,
  form: FormId,
  { after, limit, isOldestFirst }: PartialsPage,
): Promise<StoredPartial[]> {
  let query = db.selectFrom('partials').selectAll().where('form', '=', form);
  if (after !== undefined) query = query.where('seq', isOldestFirst ? '>' : '<', after);
  const rows = await query
    .orderBy('seq', isOldestFirst ? 'asc' : 'desc')
    .limit(limit)
    .execute();
  return rows.map(decode);
}

export async function getPartial(db: Db, form: FormId, id: string): Promise<StoredPartial | undefined> {
  const row = await db.selectFrom('partials').selectAll().where('id', '=', id).executeTakeFirst();
  return row?.form === form ? decode(row) : undefined;
}

export async function countPartials(db: Db, form: FormId): Promise<number> {
  const { total } = await db
    .selectFrom('partials')
    .select(({ fn }) => fn.countAll<number>().as('total'))
    .where('form', '=', form)
    .executeTakeFirstOrThrow();
  return total;
}

/** Those of every form whose last page turn was before then. */
export function deletePartialsBefore(db: Db, before: Date): Promise<number> {
  const old = db.selectFrom('partials').select('id').where('updated_at', '<', before.toISOString());
  return deleteInBatches(db, 'partials', old);
}

export async function hasPartials(db: Db, form: FormId): Promise<boolean> {
  return !!(await db
    .selectFrom('partials')
    .select('seq')
    .where('form', '=', form)
    .limit(1)
    .executeTakeFirst());
}
