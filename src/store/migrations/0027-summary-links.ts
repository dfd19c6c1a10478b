import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().primaryKey();

export async function createSummaryLinks(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('summary_links')
    .addColumn('id', 'text', key)
    .addColumn('form', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('view', 'text', required)
    .addColumn('made_by', 'text', required)
    .addColumn('made_at', 'text', required)
    .addColumn('expires_at', 'text')
    .addColumn('revoked_at', 'text')
    .execute();
  await db.schema.createIndex('summary_links_by_form').on('summary_links').column('form').execute();

  await db.schema
    .createTable('summary_link_secrets')
    .addColumn('hash', 'text', key)
    .addColumn('link_id', 'text', required)
    .addColumn('user_id', 'text')
    .addColumn('withdrawn_at', 'text')
    .execute();
  await db.schema
    .createIndex('summary_link_secrets_by_link')
    .on('summary_link_secrets')
    .column('link_id')
    .execute();
}
