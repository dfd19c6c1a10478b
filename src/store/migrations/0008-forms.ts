import type { Kysely } from 'kysely';

interface Tables {
  versions: { form: string; recency: number; definition: string };
  forms: { id: string; workspace: string; handle: string; recency: number; moves: number };
}

export async function createForms(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('forms')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('workspace', 'text', (column) => column.notNull())
    .addColumn('handle', 'text', (column) => column.notNull())
    .addColumn('recency', 'integer', (column) => column.notNull())
    .addColumn('moves', 'integer', (column) => column.notNull())
    .addUniqueConstraint('forms_by_name', ['handle', 'workspace'])
    .execute();
  await registerHandles(db as Kysely<Tables>);
  await db.schema.createIndex('uploads_by_form').on('uploads').column('form').execute();
}

/**
 * All that a handle holds was read by the workspace of its last served version, so that one keeps it. The id is the
 * handle: no row is rewritten, and an instance of the earlier release that still runs writes to the right form.
 */
async function registerHandles(db: Kysely<Tables>): Promise<void> {
  for (const { form } of await db.selectFrom('versions').select('form').distinct().execute()) {
    const { definition } = await db
      .selectFrom('versions')
      .select('definition')
      .where('form', '=', form)
      .orderBy('recency', 'desc')
      .limit(1)
      .executeTakeFirstOrThrow();
    const { workspace } = JSON.parse(definition) as { workspace: string };
    await db
      .insertInto('forms')
      .values({ id: form, workspace, handle: form, recency: 1, moves: 0 })
      .execute();
  }
}
