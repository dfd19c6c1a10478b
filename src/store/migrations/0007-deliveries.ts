import type { Kysely } from 'kysely';
import type { Database } from '../database.ts';

export async function createDeliveries(db: Kysely<unknown>, { serial }: Database): Promise<void> {
  await db.schema
    .createTable('destinations')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('kind', 'text', (column) => column.notNull())
    .addColumn('target', 'text', (column) => column.notNull())
    .addColumn('secret', 'text')
    .addColumn('created_at', 'text', (column) => column.notNull())
    .addColumn('disabled_at', 'text')
    .execute();
  await db.schema.createIndex('destinations_by_form').on('destinations').column('form').execute();

  await db.schema
    .createTable('deliveries')
    .addColumn('seq', serial.type, serial.build)
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('destination_id', 'text', (column) => column.notNull())
    .addColumn('submission_id', 'text')
    .addColumn('state', 'text', (column) => column.notNull())
    .addColumn('queued_at', 'text', (column) => column.notNull())
    .addColumn('due_at', 'text')
    .addColumn('lease', 'text')
    .addColumn('attempts', 'integer', (column) => column.notNull().defaultTo(0))
    .addColumn('attempted_at', 'text')
    .addColumn('outcome', 'text')
    .execute();
  const indexes = {
    deliveries_due: ['destination_id', 'due_at'],
    deliveries_by_form: ['form', 'seq'],
    deliveries_by_submission: ['submission_id'],
  };
  for (const [name, columns] of Object.entries(indexes)) {
    await db.schema.createIndex(name).on('deliveries').columns(columns).execute();
  }
}
