import type { Kysely } from 'kysely';

export async function addMail(db: Kysely<unknown>): Promise<void> {
  const deliveries = db.schema.alterTable('deliveries');
  for (const column of ['event', 'recipient', 'locale', 'about', 'data'])
    await deliveries.addColumn(column, 'text').execute();
  for (const column of ['revision', 'is_allowed'])
    await deliveries.addColumn(column, 'integer', (added) => added.notNull().defaultTo(0)).execute();
  await db.schema
    .createIndex('deliveries_by_topic')
    .on('deliveries')
    .column('about')
    .where('about', 'is not', null)
    .execute();
  await db.schema
    .alterTable('forms')
    .addColumn('has_receipt', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();

  await db.schema
    .createTable('mail_counts')
    .addColumn('key', 'text', (column) => column.notNull().primaryKey())
    .addColumn('total', 'integer', (column) => column.notNull())
    .addColumn('ends_at', 'text', (column) => column.notNull())
    .execute();
  await db.schema
    .createTable('unsubscribed')
    .addColumn('mailbox', 'text', (column) => column.notNull())
    .addColumn('form', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('unsubscribed_key', ['mailbox', 'form'])
    .execute();
}
