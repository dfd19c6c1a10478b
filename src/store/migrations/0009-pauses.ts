import type { Kysely } from 'kysely';

export async function addPauses(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable('destinations').addColumn('paused_until', 'text').execute();
}
