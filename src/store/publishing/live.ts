/** Which text each handle serves. Change it in a transaction. */
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { ENTRY_COLUMNS, type HistoryEntry } from './history.ts';

export interface LiveRow {
  handle: string;
  form: FormId;
  /** The `seq` of its entry in the history. */
  seq: number;
  isPublished: boolean;
  deployed: string;
  pulled: string[];
  readWith: string;
}

export interface Live extends LiveRow, HistoryEntry {
  workspace: string;
}

export async function listLive(db: Db, only: { handle?: string; isPublished?: true } = {}): Promise<Live[]> {
  const { handle, isPublished } = only;
  const rows = await db
    .selectFrom('live_forms')
    .innerJoin('history', 'history.seq', 'live_forms.entry')
    .innerJoin('forms', 'forms.id', 'live_forms.form')
    .select(['live_forms.handle', 'live_forms.form', 'workspace', 'is_published', 'deployed', 'pulled'])
    .select([...ENTRY_COLUMNS, 'read_with as readWith'])
    .$if(handle !== undefined, (query) => query.where('live_forms.handle', '=', handle!))
    .$if(!!isPublished, (query) => query.where('is_published', '=', 1))
    .orderBy('live_forms.handle')
    .execute();
  return rows.map(({ is_published, pulled, ...row }) => ({
    ...row,
    isPublished: !!is_published,
    pulled: pulled.match(/\S+/g) ?? [],
  }));
}

export async function findLive(db: Db, handle: string): Promise<Live | undefined> {
  return (await listLive(db, { handle }))[0];
}

export async function putLive(db: Db, live: LiveRow): Promise<void> {
  const values = {
    form: live.form,
    entry: live.seq,
    is_published: Number(live.isPublished),
    deployed: live.deployed,
    pulled: live.pulled.join(' '),
    read_with: live.readWith,
  };
  await db
    .insertInto('live_forms')
    .values({ handle: live.handle, ...values })
    .onConflict((conflict) => conflict.column('handle').doUpdateSet(values))
    .execute();
}

export async function removeLive(db: Db, handle: string): Promise<void> {
  await db.deleteFrom('live_forms').where('handle', '=', handle).execute();
}
