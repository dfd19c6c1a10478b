import { sql, type Kysely } from 'kysely';

export async function addSearch(db: Kysely<unknown>): Promise<void> {
  // Few events are edits, and a search for a person reads them all.
  await db.schema
    .createIndex('events_with_earlier')
    .on('submission_events')
    .columns(['submission_id', 'seq'])
    .where(sql.ref('earlier'), 'is not', null)
    .execute();

  await db.schema.alterTable('destinations').addColumn('condition', 'text').execute();
}
