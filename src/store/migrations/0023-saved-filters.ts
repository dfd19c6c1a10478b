import type { Kysely } from 'kysely';

export async function createSavedFilters(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('saved_filters')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('name', 'text', (column) => column.notNull())
    .addColumn('query', 'text', (column) => column.notNull())
    .execute();
  await db.schema.createIndex('saved_filters_by_form').on('saved_filters').column('form').execute();
}
