import type { SourceFile } from '../definition/folder.ts';
import type { Db } from './db.ts';
import type { Tables } from './tables.ts';

export interface DraftSummary {
  workspace: string;
  handle: string;
  file: string;
  savedBy: string;
  viaAgent: boolean;
  savedAt: string;
}

export interface FormDraft extends DraftSummary, SourceFile {
  /** The revisions that it grew from. A file that is one of them holds nothing that the draft has not seen. */
  ancestors: string[];
  /** The live text that it last took account of, where that is known. With it, a later deploy can be merged in. */
  base?: string;
}

const SUMMARY = ['workspace', 'handle', 'file', 'saved_by', 'via_agent', 'saved_at'] as const;

function summaryOf(row: Pick<Tables['drafts'], (typeof SUMMARY)[number]>): DraftSummary {
  const { workspace, handle, file } = row;
  return { workspace, handle, file, savedBy: row.saved_by, viaAgent: !!row.via_agent, savedAt: row.saved_at };
}

/** By handle. Without a workspace, those of every one. */
export async function listDrafts(db: Db, workspace?: string): Promise<DraftSummary[]> {
  const all = db.selectFrom('drafts').select(SUMMARY).orderBy('handle').orderBy('saved_at');
  const wanted = workspace === undefined ? all : all.where('workspace', '=', workspace);
  return (await wanted.execute()).map(summaryOf);
}

export async function findDraft(db: Db, workspace: string, handle: string): Promise<FormDraft | undefined> {
  const row = await db
    .selectFrom('drafts')
    .selectAll()
    .where((where) => where.and({ workspace, handle }))
    .executeTakeFirst();
  if (!row) return undefined;
  const { text, ancestors, base } = row;
  return { ...summaryOf(row), text, ancestors: ancestors.split(' '), base: base ?? undefined };
}

/** False when the stored draft is no longer `earlier`: of two saves at once, one wins. */
export async function putDraft(db: Db, draft: FormDraft, earlier: FormDraft | undefined): Promise<boolean> {
  const { workspace, handle, file, text } = draft;
  const values = {
    file,
    text,
    ancestors: draft.ancestors.join(' '),
    base: draft.base ?? null,
    saved_by: draft.savedBy,
    via_agent: Number(draft.viaAgent),
    saved_at: draft.savedAt,
  };
  const query = earlier
    ? db
        .updateTable('drafts')
        .set(values)
        .where((where) => where.and({ workspace, handle, text: earlier.text }))
        .where('ancestors', '=', earlier.ancestors.join(' '))
        .returning('handle')
    : db
        .insertInto('drafts')
        .values({ workspace, handle, ...values })
        .onConflict((conflict) => conflict.doNothing())
        .returning('handle');
  return (await query.execute()).length > 0;
}

/** False when its text has changed since it was read. */
export async function removeDraft(db: Db, { workspace, handle, text }: FormDraft): Promise<boolean> {
  const removed = await db
    .deleteFrom('drafts')
    .where((where) => where.and({ workspace, handle, text }))
    .returning('handle')
    .execute();
  return removed.length > 0;
}
