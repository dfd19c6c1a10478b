import type { SelectQueryBuilder } from 'kysely';
import type { Definition } from '../../engine/form.ts';
import { inTransaction, type Db } from '../db.ts';
import { markServed, registerForm } from '../forms.ts';
import { finishCounting } from '../places/recount.ts';
import { adoptPlaceRules } from '../places/rules.ts';
import type { FormId } from './id.ts';
import type { Tables } from '../tables.ts';
import { linkFiles } from '../referred/version-files.ts';
import { holdListsOf } from '../../fields/list/hold.ts';
import { readContent } from '../referred/contents.ts';

interface VersionRow {
  definition: string;
  workspace: string;
}

async function saveVersion(db: Db, form: FormId, definition: Definition): Promise<void> {
  const { version } = definition;
  const latest = await db
    .selectFrom('versions')
    .select(['version', 'recency'])
    .where('form', '=', form)
    .orderBy('recency', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (latest?.version === version) return;
  const recency = (latest?.recency ?? 0) + 1;
  await db
    .insertInto('versions')
    .values({ form, version, recency, definition: JSON.stringify(definition) })
    .onConflict((conflict) => conflict.columns(['form', 'version']).doUpdateSet({ recency }))
    .execute();
  await linkFiles(db, form, definition, recency);
}

/** Keeps it as its form's latest version, whose places hold from now on, and gives the form. Call it in a transaction. */
export async function saveDefinition(db: Db, definition: Definition): Promise<FormId> {
  const form = await registerForm(db, definition);
  await markServed(db, form);
  await saveVersion(db, form.id, definition);
  const hasReceipt = definition.receipt ? 1 : 0;
  if (hasReceipt !== form.has_receipt)
    await db.updateTable('forms').set({ has_receipt: hasReceipt }).where('id', '=', form.id).execute();
  await adoptPlaceRules(db, form.id, definition);
  return form.id;
}

/** Gives each definition's form. */
export async function saveVersions(db: Db, definitions: Definition[]): Promise<FormId[]> {
  const forms = await inTransaction(db, async (transaction) => {
    const ids: FormId[] = [];
    for (const definition of definitions) ids.push(await saveDefinition(transaction, definition));
    return ids;
  });
  for (const form of forms) await finishCounting(db, form);
  return forms;
}

/** Keeps a version that is not being served, as the oldest, so that submissions can name it. The form has another. */
export async function keepVersion(db: Db, form: FormId, definition: Definition): Promise<void> {
  const oldest = db
    .selectFrom('versions')
    .select((eb) => eb(eb.fn.min('recency'), '-', 1).as('recency'))
    .where('form', '=', form);
  await db
    .insertInto('versions')
    .values({ form, version: definition.version, recency: oldest, definition: JSON.stringify(definition) })
    .onConflict((conflict) => conflict.columns(['form', 'version']).doNothing())
    .execute();
  await linkFiles(db, form, definition);
}

/** They join as the oldest. The first form keeps them too, for a server that still takes submissions to it. */
export async function copyVersions(db: Db, from: FormId, to: FormId): Promise<void> {
  const ofTarget = db.selectFrom('versions').where('form', '=', to);
  const missing = await db
    .selectFrom('versions')
    .select('version')
    .where('form', '=', from)
    .where('version', 'not in', ofTarget.select('version'))
    .orderBy('recency', 'desc')
    .execute();
  if (missing.length === 0) return;
  const oldest = await ofTarget.select('recency').orderBy('recency').limit(1).executeTakeFirst();
  let recency = oldest?.recency ?? missing.length + 1;
  for (const { version } of missing) {
    const { definition } = await db
      .selectFrom('versions')
      .select('definition')
      .where('form', '=', from)
      .where('version', '=', version)
      .executeTakeFirstOrThrow();
    recency -= 1;
    await db.insertInto('versions').values({ form: to, version, definition, recency }).execute();
    await linkFiles(db, to, JSON.parse(definition) as Definition);
  }
}

function versionsOf(db: Db, form: FormId): SelectQueryBuilder<Tables, 'versions' | 'forms', VersionRow> {
  return db
    .selectFrom('versions')
    .innerJoin('forms', 'forms.id', 'versions.form')
    .select(['definition', 'workspace'])
    .where('form', '=', form);
}

/** A version that was moved still names the workspace that it was written for. */
function decodeVersion({ definition, workspace }: VersionRow): Definition {
  return { ...(JSON.parse(definition) as Definition), workspace };
}

/** Without its lists, for a thread that only hands it on. */
export async function readVersion(db: Db, form: FormId, version: string): Promise<Definition | undefined> {
  const row = await versionsOf(db, form).where('version', '=', version).executeTakeFirst();
  return row && decodeVersion(row);
}

/** The same, the latest first. */
export async function readVersions(db: Db, form: FormId): Promise<Definition[]> {
  return (await versionsOf(db, form).orderBy('versions.recency', 'desc').execute()).map(decodeVersion);
}

/** Whoever has a definition may judge or show answers by it at once, so its lists are read with it. */
export async function withLists<Read extends Definition | Definition[] | undefined>(
  db: Db,
  read: Read,
): Promise<Read> {
  for (const definition of [read ?? []].flat() as Definition[])
    if (definition.files) await holdListsOf(definition, (digest) => readContent(db, digest));
  return read;
}

export async function getVersion(db: Db, form: FormId, version: string): Promise<Definition | undefined> {
  return withLists(db, await readVersion(db, form, version));
}

/** The latest first. */
export async function listVersions(db: Db, form: FormId): Promise<Definition[]> {
  return withLists(db, await readVersions(db, form));
}

/** The same without their definitions. */
export async function listVersionNames(db: Db, form: FormId): Promise<string[]> {
  const versions = db.selectFrom('versions').select('version').where('form', '=', form);
  return (await versions.orderBy('recency', 'desc').execute()).map(({ version }) => version);
}

/** The handle of every form that has a version here. */
export async function listHandles(db: Db): Promise<string[]> {
  const rows = await db
    .selectFrom('forms')
    .select('handle')
    .distinct()
    .where('id', 'in', db.selectFrom('versions').select('form'))
    .orderBy('handle')
    .execute();
  return rows.map((row) => row.handle);
}
