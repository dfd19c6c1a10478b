import { sql, type Kysely, type SqlBool } from 'kysely';

export async function addAdministration(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('sealed_values')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('sealed', 'text')
    .addColumn('expires_at', 'text', (column) => column.notNull())
    .execute();
  await db.schema.alterTable('form_keys').addColumn('ended_by', 'text').execute();
  await db.schema.alterTable('account_links').addColumn('ended_by', 'text').execute();
  await db.schema.alterTable('deliveries').addColumn('resent_at', 'text').execute();
  // Partial, so a delivery that succeeds at once never writes to it.
  await db.schema
    .createIndex('deliveries_stuck')
    .on('deliveries')
    .columns(['destination_id', 'attempted_at'])
    .where(sql<SqlBool>`attempts > 0 and state <> 'delivered' and submission_id is not null`)
    .execute();
}
