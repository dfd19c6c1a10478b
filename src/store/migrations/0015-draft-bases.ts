import type { Kysely } from 'kysely';

export async function addDraftBases(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable('drafts').addColumn('base', 'text').execute();
}
