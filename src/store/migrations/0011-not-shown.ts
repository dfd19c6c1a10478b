import type { Kysely } from 'kysely';

/** Neither column has a default, so neither database rewrites a row. */
export async function addNotShown(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable('submissions').addColumn('not_shown', 'text').execute();
  await db.schema.alterTable('submissions').addColumn('seed', 'text').execute();
}
