import type { Selectable } from 'kysely';
import type { SourceFile } from '../../definition/folder.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import type { PublishingTables } from './tables.ts';

export const ENTRY_COLUMNS = ['seq', 'version', 'revision', 'origin', 'actor', 'at', 'displaced'] as const;

export type HistoryEntry = Pick<Selectable<PublishingTables['history']>, (typeof ENTRY_COLUMNS)[number]>;

export interface NewEntry extends Pick<HistoryEntry, 'version' | 'revision' | 'origin'> {
  form: FormId;
  actor?: string;
  displaced?: string;
  source?: SourceFile;
}

/** Gives its `seq`. */
export async function addEntry(db: Db, { source, ...entry }: NewEntry): Promise<number> {
  const text = source && JSON.stringify({ file: source.file, text: source.text });
  const { seq } = await db
    .insertInto('history')
    .values({ ...entry, source: text, at: new Date().toISOString() })
    .returning('seq')
    .executeTakeFirstOrThrow();
  return seq;
}

/** The latest first. */
export function listEntries(db: Db, form: FormId): Promise<HistoryEntry[]> {
  return db
    .selectFrom('history')
    .select(ENTRY_COLUMNS)
    .where('form', '=', form)
    .orderBy('seq', 'desc')
    .execute();
}

export function latestEntry(db: Db, form: FormId): Promise<HistoryEntry | undefined> {
  const entries = db.selectFrom('history').select(ENTRY_COLUMNS).where('form', '=', form);
  return entries.orderBy('seq', 'desc').limit(1).executeTakeFirst();
}

/** The latest text that has this `seq`, version or revision. A revision is a text's, whatever files went with it. */
export async function findSource(
  db: Db,
  form: FormId,
  { revision, ...match }: Partial<Pick<HistoryEntry, 'seq' | 'version' | 'revision'>>,
): Promise<SourceFile | undefined> {
  const row = await db
    .selectFrom('history')
    .select('source')
    .where((where) => where.and({ form, ...match }))
    .$if(revision !== undefined, (query) =>
      query.where((eb) => eb('revision', '=', revision!).or('revision', 'like', `${revision}.%`)),
    )
    .where('source', 'is not', null)
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  return row && (JSON.parse(row.source!) as SourceFile);
}

/** When another version last took this one's place. One that is older than the history gave way at its start. */
export async function replacedAt(db: Db, form: FormId, version: string): Promise<string | undefined> {
  const entries = db.selectFrom('history').where('form', '=', form);
  const own = await entries
    .select('seq')
    .where('version', '=', version)
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  const next = await entries
    .select('at')
    .where('seq', '>', own?.seq ?? 0)
    .orderBy('seq')
    .limit(1)
    .executeTakeFirst();
  return next?.at;
}

/** By version. */
export async function firstLiveAt(db: Db, form: FormId): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('history')
    .select(({ fn }) => ['version', fn.min('at').as('at')])
    .where('form', '=', form)
    .groupBy('version')
    .execute();
  return new Map(rows.map(({ version, at }) => [version, at]));
}
