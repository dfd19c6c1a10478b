import type { ColumnDefinitionBuilder, Kysely } from 'kysely';
import type { Database } from '../database.ts';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function createErasures(db: Kysely<unknown>, { serial }: Database): Promise<void> {
  await db.schema
    .createTable('erasures')
    .addColumn('seq', serial.type, serial.build)
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('form', 'text', required)
    .addColumn('at', 'text', required)
    .addColumn('actor_id', 'text', required)
    .addColumn('actor_name', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('subject', 'text')
    .addColumn('part', 'text')
    .addColumn('total', 'integer', required)
    .execute();
  await db.schema.createIndex('erasures_by_form').on('erasures').columns(['form', 'seq']).execute();
  await db.schema.createIndex('erasures_by_subject').on('erasures').column('subject').execute();

  await db.schema
    .createTable('erasure_chores')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('turn', 'text')
    .execute();

  await db.schema
    .createTable('compactions')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('ends_by', 'text', required)
    .execute();

  await db.schema
    .createTable('upload_marks')
    .addColumn('mark', 'text', required)
    .addColumn('upload_id', 'text', (column) => column.notNull().references('uploads.id').onDelete('cascade'))
    .addPrimaryKeyConstraint('upload_marks_key', ['mark', 'upload_id'])
    .execute();
  await db.schema.createIndex('upload_marks_by_upload').on('upload_marks').column('upload_id').execute();

  await db.schema.alterTable('saved_answers').addColumn('start', 'text').execute();
  await db.schema
    .createIndex('saved_answers_by_start')
    .on('saved_answers')
    .column('start')
    .where('start', 'is not', null)
    .execute();
}
