import type { Kysely } from 'kysely';
import type { FormId } from './forms.ts';
import type { NewUpload, Upload } from './store.ts';
import type { Tables } from './tables.ts';

export async function addUpload(db: Kysely<Tables>, upload: NewUpload): Promise<void> {
  const { id, form, field, name, type, size, sha256 } = upload;
  await db
    .insertInto('uploads')
    .values({ id, form, field, name, type, size, sha256, uploaded_at: new Date().toISOString() })
    .execute();
}

export async function getUploads(db: Kysely<Tables>, ids: string[]): Promise<Upload[]> {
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

export async function hasUploads(db: Kysely<Tables>, form: FormId, ids: string[]): Promise<boolean> {
  const uploads = await getUploads(db, ids);
  return uploads.length === ids.length && uploads.every((upload) => upload.form === form);
}

export async function claimUploads(db: Kysely<Tables>, submissionId: string, ids: string[]): Promise<void> {
  await db
    .updateTable('uploads')
    .set({ submission_id: submissionId })
    .where('id', 'in', ids)
    .where('submission_id', 'is', null)
    .execute();
  await db
    .insertInto('upload_claims')
    .values([...new Set(ids)].map((id) => ({ upload_id: id, submission_id: submissionId })))
    .execute();
}

export async function removeAbandonedUploads(db: Kysely<Tables>, before: Date): Promise<string[]> {
  const rows = await db
    .deleteFrom('uploads')
    .where('submission_id', 'is', null)
    .where('uploaded_at', '<', before.toISOString())
    .returning('id')
    .execute();
  return rows.map((row) => row.id);
}
