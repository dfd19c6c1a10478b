import { sql, type Kysely } from 'kysely';
import type { Database } from '../database.ts';

export async function createTriage(db: Kysely<unknown>, { serial }: Database): Promise<void> {
  await db.schema
    .createTable('submission_events')
    .addColumn('seq', serial.type, serial.build)
    .addColumn('submission_id', 'text', (column) => column.notNull())
    .addColumn('at', 'text', (column) => column.notNull())
    .addColumn('actor_id', 'text', (column) => column.notNull())
    .addColumn('actor_name', 'text', (column) => column.notNull())
    .addColumn('via_agent', 'integer', (column) => column.notNull())
    .addColumn('from_status', 'text')
    .addColumn('to_status', 'text')
    .addColumn('note', 'text')
    .execute();

  await db.schema
    .createIndex('events_by_submission')
    .on('submission_events')
    .columns(['submission_id', 'seq'])
    .execute();

  // Submissions arrive as new, so the intake does not write to this index.
  await db.schema
    .createIndex('triaged_submissions')
    .on('submissions')
    .columns(['form', 'status', 'seq'])
    .where('status', '<>', sql.lit('new'))
    .execute();

  await db.schema.createIndex('claims_by_submission').on('upload_claims').column('submission_id').execute();
}
