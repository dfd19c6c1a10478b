import type { Kysely } from 'kysely';
import type { Database } from '../database.ts';

export async function createPublishing(db: Kysely<unknown>, { serial }: Database): Promise<void> {
  await db.schema
    .createTable('history')
    .addColumn('seq', serial.type, serial.build)
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('version', 'text', (column) => column.notNull())
    .addColumn('revision', 'text', (column) => column.notNull())
    .addColumn('origin', 'text', (column) => column.notNull())
    .addColumn('actor', 'text')
    .addColumn('at', 'text', (column) => column.notNull())
    .addColumn('displaced', 'text')
    .addColumn('source', 'text')
    .execute();
  await db.schema.createIndex('history_by_form').on('history').columns(['form', 'seq']).execute();

  await db.schema
    .createTable('live_forms')
    .addColumn('handle', 'text', (column) => column.notNull().primaryKey())
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('entry', serial.type, (column) => column.notNull())
    .addColumn('is_published', 'integer', (column) => column.notNull())
    .addColumn('deployed', 'text', (column) => column.notNull())
    .addColumn('pulled', 'text', (column) => column.notNull())
    .addColumn('read_with', 'text', (column) => column.notNull())
    .execute();

  await db.schema
    .createTable('form_standings')
    .addColumn('form', 'text', (column) => column.notNull().primaryKey())
    .addColumn('standing', 'text', (column) => column.notNull())
    .addColumn('actor', 'text', (column) => column.notNull())
    .addColumn('at', 'text', (column) => column.notNull())
    .execute();
}
