import { sql, type Kysely } from 'kysely';

/** A constant default rewrites no row in either database, and makes every earlier submission complete. */
export async function createPlaces(db: Kysely<unknown>): Promise<void> {
  const submissions = db.schema.alterTable('submissions');
  await submissions
    .addColumn('outcome', 'text', (column) => column.notNull().defaultTo('complete'))
    .execute();
  await submissions.addColumn('duration', 'integer').execute();
  await submissions.addColumn('shown_order', 'text').execute();
  await submissions.addColumn('full_quota', 'text').execute();
  await submissions.addColumn('updated_at', 'text').execute();
  // Most submissions are complete, so the intake seldom writes to this index.
  await db.schema
    .createIndex('submissions_by_outcome')
    .on('submissions')
    .columns(['form', 'outcome', 'seq'])
    .where('outcome', '<>', sql.lit('complete'))
    .execute();

  await db.schema
    .createTable('outcome_counts')
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('outcome', 'text', (column) => column.notNull())
    .addColumn('total', 'integer', (column) => column.notNull())
    .addPrimaryKeyConstraint('outcome_counts_key', ['form', 'outcome'])
    .execute();

  for (const column of ['change', 'from_outcome', 'to_outcome', 'earlier'])
    await db.schema.alterTable('submission_events').addColumn(column, 'text').execute();

  await db.schema
    .createTable('place_rules')
    .addColumn('form', 'text', (column) => column.notNull().primaryKey())
    .addColumn('rules', 'text', (column) => column.notNull())
    .addColumn('counted_to', 'bigint')
    .execute();
  await db.schema
    .createTable('place_counts')
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('pool', 'text', (column) => column.notNull())
    .addColumn('taken', 'bigint', (column) => column.notNull())
    .addPrimaryKeyConstraint('place_counts_key', ['form', 'pool'])
    .execute();
}
