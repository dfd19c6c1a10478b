import type { ColumnDefinitionBuilder, Kysely } from 'kysely';
import type { Database } from '../database.ts';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function createTurns(db: Kysely<unknown>, { serial }: Database): Promise<void> {
  await db.schema
    .createTable('funnel_counts')
    .addColumn('form', 'text', required)
    .addColumn('day', 'text', required)
    .addColumn('version', 'text', required)
    .addColumn('page', 'text', required)
    .addColumn('measure', 'text', required)
    .addColumn('total', 'integer', required)
    .addPrimaryKeyConstraint('funnel_counts_key', ['form', 'day', 'version', 'page', 'measure'])
    .execute();
  await db.schema
    .createTable('funnel_marks')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('day', 'text', required)
    .addColumn('counted', 'text', required)
    .execute();
  await db.schema.createIndex('funnel_marks_by_day').on('funnel_marks').column('day').execute();

  await db.schema
    .createTable('partials')
    .addColumn('seq', serial.type, serial.build)
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('start', 'text', (column) => column.notNull().unique())
    .addColumn('form', 'text', required)
    .addColumn('version', 'text', required)
    .addColumn('channel', 'text', required)
    .addColumn('locale', 'text', required)
    .addColumn('page', 'text', required)
    .addColumn('started_at', 'text', required)
    .addColumn('updated_at', 'text', required)
    .addColumn('seed', 'text')
    .addColumn('not_shown', 'text', required)
    .addColumn('answers', 'text', required)
    .execute();
  await db.schema.createIndex('partials_by_form').on('partials').columns(['form', 'seq']).execute();
  await db.schema.createIndex('partials_by_age').on('partials').column('updated_at').execute();
}
