import type { Kysely } from 'kysely';

export async function addFormLimits(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable('memberships').addColumn('only_forms', 'text').execute();
  await db.schema.alterTable('account_links').addColumn('only_forms', 'text').execute();
}
