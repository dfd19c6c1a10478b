import type { Selectable } from 'kysely';
import type { Db } from './db.ts';
import type { FormId, FormName } from './forms/id.ts';
import type { Tables } from './tables.ts';

export { handleIn, type FormId, type FormName } from './forms/id.ts';

export type StoredForm = Selectable<Tables['forms']>;

/** One for each workspace that has used the handle, the last served first. */
export function formsWithHandle(db: Db, handle: string): Promise<StoredForm[]> {
  return db
    .selectFrom('forms')
    .selectAll()
    .where('handle', '=', handle)
    .orderBy('recency', 'desc')
    .orderBy('workspace')
    .execute();
}

/** Those of every workspace, by handle. */
export function allForms(db: Db): Promise<StoredForm[]> {
  return db.selectFrom('forms').selectAll().orderBy('handle').orderBy('workspace').execute();
}

export async function movesOf(db: Db, form: FormId): Promise<number> {
  const row = await db.selectFrom('forms').select('moves').where('id', '=', form).executeTakeFirst();
  return row?.moves ?? 0;
}

/** Finds the form, or adds it. Call it in a transaction. */
export async function registerForm(db: Db, { workspace, handle }: FormName): Promise<StoredForm> {
  const namesakes = await formsWithHandle(db, handle);
  const known = namesakes.find((form) => form.workspace === workspace);
  if (known) return known;
  // The first keeps the bare handle, which is what rows from before the table `forms` hold.
  const id = (namesakes.length === 0 ? handle : `${workspace}/${handle}`) as FormId;
  const form = { id, workspace, handle, recency: 0, moves: 0, has_receipt: 0 as const };
  await db.insertInto('forms').values(form).execute();
  return form;
}

/** Makes this the form that its handle stands for where no workspace is named. Call it in a transaction. */
export async function markServed(db: Db, { id, handle }: StoredForm): Promise<void> {
  const latest = (await formsWithHandle(db, handle))[0]!;
  if (latest.id === id && latest.recency > 0) return;
  await db
    .updateTable('forms')
    .set({ recency: latest.recency + 1 })
    .where('id', '=', id)
    .execute();
}
