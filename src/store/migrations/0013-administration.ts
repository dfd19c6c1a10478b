import type { Kysely } from 'kysely';

export async function addAdministration(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('sealed_values')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('sealed', 'text')
    .addColumn('expires_at', 'text', (column) => column.notNull())
    .execute();
  await db.schema.alterTable('form_keys').addColumn('ended_by', 'text').execute();
  await db.schema.alterTable('account_links').addColumn('ended_by', 'text').execute();
  await db.schema.alterTable('destinations').addColumn('failing_since', 'text').execute();
  await db.schema.alterTable('destinations').addColumn('failure', 'text').execute();
}
