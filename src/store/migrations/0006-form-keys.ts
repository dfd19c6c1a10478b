import type { Kysely } from 'kysely';

export async function createFormKeys(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('form_keys')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('kind', 'text', (column) => column.notNull())
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('label', 'text', (column) => column.notNull())
    .addColumn('created_at', 'text', (column) => column.notNull())
    .addColumn('expires_at', 'text')
    .execute();
  await db.schema.createIndex('form_keys_by_form').on('form_keys').columns(['form', 'kind']).execute();
}
