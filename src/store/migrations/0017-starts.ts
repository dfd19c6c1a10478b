import type { Kysely } from 'kysely';

export async function createStarts(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('starts')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('assigned', 'text', (column) => column.notNull())
    .addColumn('seed', 'text', (column) => column.notNull())
    .addColumn('started_at', 'text')
    .addColumn('seen_at', 'text', (column) => column.notNull())
    .addColumn('held_until', 'text')
    .addColumn('submission_id', 'text')
    .execute();
  await db.schema.createIndex('starts_by_age').on('starts').column('seen_at').execute();
  await db.schema
    .createIndex('starts_held')
    .on('starts')
    .columns(['form', 'held_until', 'assigned'])
    .where('held_until', 'is not', null)
    .execute();
  await db.schema
    .createIndex('starts_by_submission')
    .on('starts')
    .column('submission_id')
    .where('submission_id', 'is not', null)
    .execute();
}
