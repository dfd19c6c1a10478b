import type { Kysely } from 'kysely';
import type { Definition } from '../../engine/form.ts';
import type { Tables } from './tables.ts';

export async function saveVersions(db: Kysely<Tables>, definitions: Definition[]): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    for (const definition of definitions) {
      const { handle: form, version } = definition;
      const latest = await transaction
        .selectFrom('versions')
        .select(['version', 'recency'])
        .where('form', '=', form)
        .orderBy('recency', 'desc')
        .limit(1)
        .executeTakeFirst();
      if (latest?.version === version) continue;
      const recency = (latest?.recency ?? 0) + 1;
      await transaction
        .insertInto('versions')
        .values({ form, version, recency, definition: JSON.stringify(definition) })
        .onConflict((conflict) => conflict.columns(['form', 'version']).doUpdateSet({ recency }))
        .execute();
    }
  });
}

export async function getVersion(
  db: Kysely<Tables>,
  form: string,
  version: string,
): Promise<Definition | undefined> {
  const row = await db
    .selectFrom('versions')
    .select('definition')
    .where('form', '=', form)
    .where('version', '=', version)
    .executeTakeFirst();
  return row && (JSON.parse(row.definition) as Definition);
}

export async function listVersions(db: Kysely<Tables>, form: string): Promise<Definition[]> {
  const rows = await db
    .selectFrom('versions')
    .select('definition')
    .where('form', '=', form)
    .orderBy('recency', 'desc')
    .execute();
  return rows.map((row) => JSON.parse(row.definition) as Definition);
}

export async function listHandles(db: Kysely<Tables>): Promise<string[]> {
  const rows = await db.selectFrom('versions').select('form').distinct().orderBy('form').execute();
  return rows.map((row) => row.form);
}
