import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { inTransaction, type Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import type { Tables } from '../tables.ts';

export type NewUpload = Omit<Tables['uploads'], 'uploaded_at' | 'submission_id'>;

export interface Upload extends NewUpload {
  /** The first submission that claimed it. */
  submissionId: string | undefined;
}

export async function addUpload(db: Db, upload: NewUpload): Promise<void> {
  const { id, form, field, name, type, size, sha256 } = upload;
  await db
    .insertInto('uploads')
    .values({ id, form, field, name, type, size, sha256, uploaded_at: new Date().toISOString() })
    .execute();
}

/** In the order of `ids`, leaving out those that are unknown. */
export async function getUploads(db: Db, ids: string[]): Promise<Upload[]> {
  if (ids.length === 0) return [];
  const rows = await db
    .selectFrom('uploads')
    .select(['id', 'form', 'field', 'name', 'type', 'size', 'sha256', 'submission_id'])
    .where('id', 'in', ids)
    .execute();
  const byId = new Map(
    rows.map(({ submission_id, ...upload }) => [
      upload.id,
      { ...upload, submissionId: submission_id ?? undefined },
    ]),
  );
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export async function hasUploads(db: Db, form: FormId, ids: string[]): Promise<boolean> {
  const uploads = await getUploads(db, ids);
  return uploads.length === ids.length && uploads.every((upload) => upload.form === form);
}

export async function claimUploads(db: Db, submissionId: string, ids: string[]): Promise<void> {
  await db
    .updateTable('uploads')
    .set({ submission_id: submissionId })
    .where('id', 'in', ids)
    .where('submission_id', 'is', null)
    .execute();
  await db
    .insertInto('upload_claims')
    .values([...new Set(ids)].map((id) => ({ upload_id: id, submission_id: submissionId })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Answers that were saved for later may name an upload that no submission has claimed yet. */
export function isNotSaved(eb: ExpressionBuilder<Tables, 'uploads'>): Expression<SqlBool> {
  return eb.not(
    eb.exists(eb.selectFrom('saved_uploads').select('saved_id').whereRef('upload_id', '=', 'uploads.id')),
  );
}

/** Forgets unclaimed uploads that were added before then, and gives their ids: their files can go. */
export async function removeAbandonedUploads(db: Db, before: Date): Promise<string[]> {
  const rows = await db
    .deleteFrom('uploads')
    .where('submission_id', 'is', null)
    .where('uploaded_at', '<', before.toISOString())
    .where(isNotSaved)
    .returning('id')
    .execute();
  return rows.map((row) => row.id);
}

/** Drops these submissions' claims, or only those on some uploads. Gives the ids of the uploads that no one claims any more. */
export async function releaseUploads(db: Db, ids: string[], only?: string[]): Promise<string[]> {
  if (only?.length === 0) return [];
  // An upload always names one of its claimants, so one that names none of these stays as it is.
  const claimed = db
    .selectFrom('upload_claims')
    .select('upload_id')
    .where('submission_id', 'in', ids)
    .$if(!!only, (claims) => claims.where('upload_id', 'in', only!));
  await db
    .updateTable('uploads')
    .set((eb) => ({
      submission_id: eb
        .selectFrom('upload_claims as other')
        .select(({ fn }) => fn.min('other.submission_id').as('first'))
        .whereRef('other.upload_id', '=', 'uploads.id')
        .where('other.submission_id', 'not in', ids),
    }))
    .where('id', 'in', claimed)
    .where('submission_id', 'in', ids)
    .execute();
  const orphans = await db
    .deleteFrom('uploads')
    .where('id', 'in', claimed)
    .where('submission_id', 'is', null)
    .returning('id')
    .execute();
  await db
    .deleteFrom('upload_claims')
    .where('submission_id', 'in', ids)
    .where('upload_id', 'in', claimed)
    .execute();
  return orphans.map(({ id }) => id);
}

/** The upload, if this submission names it. */
export function findClaimedUpload(
  db: Db,
  submissionId: string,
  id: string,
): Promise<Pick<Upload, 'id' | 'name' | 'type' | 'size'> | undefined> {
  return db
    .selectFrom('upload_claims')
    .innerJoin('uploads', 'uploads.id', 'upload_claims.upload_id')
    .select(['uploads.id', 'name', 'type', 'size'])
    .where('upload_claims.submission_id', '=', submissionId)
    .where('upload_id', '=', id)
    .executeTakeFirst();
}

/** Gives the ids that it forgot. The transaction keeps it from coming between a submission's check and its claim. */
export async function forgetUnclaimedUploads(db: Db, form: FormId, ids: string[]): Promise<string[]> {
  const rows = await inTransaction(db, (transaction) =>
    transaction
      .deleteFrom('uploads')
      .where('form', '=', form)
      .where('id', 'in', ids)
      .where('submission_id', 'is', null)
      .where(isNotSaved)
      .returning('id')
      .execute(),
  );
  return rows.map((row) => row.id);
}
