import { randomUUID } from 'node:crypto';
import type { Db } from './db.ts';
import type { FormId } from './forms/id.ts';

export interface SavedFilter {
  id: string;
  name: string;
  /** The keys of an address, without those that are blank. */
  query: Record<string, string | undefined>;
}

const BY_NAME = new Intl.Collator('en', { numeric: true });

/** By name. They are sorted here, since the two databases collate differently. */
export async function listSavedFilters(db: Db, form: FormId): Promise<SavedFilter[]> {
  const rows = await db
    .selectFrom('saved_filters')
    .select(['id', 'name', 'query'])
    .where('form', '=', form)
    .orderBy('id')
    .execute();
  return rows
    .map((row) => ({ ...row, query: JSON.parse(row.query) as SavedFilter['query'] }))
    .sort((a, b) => BY_NAME.compare(a.name, b.name));
}

export async function addSavedFilter(
  db: Db,
  form: FormId,
  { name, query }: Omit<SavedFilter, 'id'>,
): Promise<void> {
  await db
    .insertInto('saved_filters')
    .values({ id: randomUUID(), form, name, query: JSON.stringify(query) })
    .execute();
}

export async function changeSavedFilter(
  db: Db,
  form: FormId,
  id: string,
  { name, query }: Partial<SavedFilter>,
): Promise<void> {
  await db
    .updateTable('saved_filters')
    .set({ name, query: query && JSON.stringify(query) })
    .where('form', '=', form)
    .where('id', '=', id)
    .execute();
}

export async function deleteSavedFilter(db: Db, form: FormId, id: string): Promise<void> {
  await db.deleteFrom('saved_filters').where('form', '=', form).where('id', '=', id).execute();
}
