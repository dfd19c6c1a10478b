import { sql, type Kysely } from 'kysely';
import type { Database } from '../database.ts';

/** Blocks never overlap, so only the first that ends at or after a row can hold it. */
function dropBlockAt(form: string, seq: string): string {
  return `delete from blocks where after_seq < ${seq} and id =
    (select id from blocks where form = ${form} and last_seq >= ${seq} order by last_seq limit 1);`;
}

function dropBlockOfNote(note: 'old' | 'new'): string {
  const ofRow = (column: string): string =>
    `(select ${column} from submissions where submissions.id = ${note}.submission_id)`;
  return dropBlockAt(ofRow('form'), ofRow('seq'));
}

/** An arrival needs none: it comes after every block, so the intake pays nothing. */
const TRIGGERS = [
  {
    name: 'submission_changed',
    event: 'update on submissions',
    body: dropBlockAt('old.form', 'old.seq') + dropBlockAt('new.form', 'new.seq'),
  },
  { name: 'submission_deleted', event: 'delete on submissions', body: dropBlockAt('old.form', 'old.seq') },
  { name: 'note_added', event: 'insert on submission_events', body: dropBlockOfNote('new'), note: 'new' },
  { name: 'note_changed', event: 'update on submission_events', body: dropBlockOfNote('old'), note: 'old' },
  { name: 'note_deleted', event: 'delete on submission_events', body: dropBlockOfNote('old'), note: 'old' },
];

/** The tables start empty, so this takes no time however large the store is. */
export async function createBlocks(db: Kysely<unknown>, { isShared }: Database): Promise<void> {
  await db.schema
    .createTable('blocks')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('after_seq', 'bigint', (column) => column.notNull())
    .addColumn('last_seq', 'bigint', (column) => column.notNull())
    .addColumn('format', 'text')
    .addColumn('size', 'integer', (column) => column.notNull())
    .addColumn('is_full', 'integer', (column) => column.notNull())
    .execute();
  await db.schema.createIndex('blocks_by_form').on('blocks').columns(['form', 'last_seq']).execute();
  await db.schema
    .createTable('block_parts')
    .addColumn('block', 'text', (column) => column.notNull().references('blocks.id').onDelete('cascade'))
    .addColumn('name', 'text', (column) => column.notNull())
    .addColumn('codes', isShared ? 'bytea' : 'blob', (column) => column.notNull())
    .addColumn('dictionary', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('block_parts_key', ['block', 'name'])
    .execute();

  for (const { name, event, body, note } of TRIGGERS) {
    const when = note ? `when (${note}.note is not null)` : '';
    const trigger = `create trigger ${name} after ${event} for each row ${when}`;
    const statements = isShared
      ? [
          `create function ${name}() returns trigger language plpgsql set search_path from current
            as $$ begin ${body} return null; end $$`,
          `${trigger} execute function ${name}()`,
        ]
      : [`${trigger} begin ${body} end`];
    for (const statement of statements) await sql.raw(statement).execute(db);
  }
}
