import { sql, type Kysely } from 'kysely';
import type { Database } from '../database.ts';

export async function createSubmissions(db: Kysely<unknown>, { serial, isShared }: Database): Promise<void> {
  await db.schema
    .createTable('versions')
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('version', 'text', (column) => column.notNull())
    .addColumn('recency', 'integer', (column) => column.notNull())
    .addColumn('definition', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('versions_key', ['form', 'version'])
    .execute();

  await db.schema
    .createTable('submissions')
    .addColumn('seq', serial.type, serial.build)
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('version', 'text', (column) => column.notNull())
    .addColumn('submitted_at', 'text', (column) => column.notNull())
    .addColumn('channel', 'text', (column) => column.notNull())
    .addColumn('locale', 'text', (column) => column.notNull())
    .addColumn('status', 'text', (column) => column.notNull())
    .addColumn('idempotency_key', 'text')
    .addColumn('idempotency_digest', 'text')
    .addColumn('answers', 'text', (column) => column.notNull())
    .execute();

  await db.schema.createIndex('submissions_by_form').on('submissions').columns(['form', 'seq']).execute();

  // The only index that is written in random order, so rows without a key stay out of it.
  await db.schema
    .createIndex('submissions_by_idempotency_key')
    .unique()
    .on('submissions')
    .columns(['form', 'idempotency_key'])
    .where('idempotency_key', 'is not', null)
    .execute();

  await db.schema
    .createTable('submission_counts')
    .addColumn('form', 'text', (column) => column.notNull())
    .addColumn('status', 'text', (column) => column.notNull())
    .addColumn('total', 'integer', (column) => column.notNull())
    .addPrimaryKeyConstraint('submission_counts_key', ['form', 'status'])
    .execute();

  if (!isShared) return;
  // Unlogged: a count costs no sync to disk, and a crash only starts the windows again.
  await sql`create unlogged table rate_limits
    (key text primary key, total bigint not null, ends_at timestamptz not null)`.execute(db);
}
