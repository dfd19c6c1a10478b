import type { Db } from '../../store/db.ts';
import type { FormId } from '../../store/forms/id.ts';
import { notesOf } from '../../store/submissions/notes.ts';
import { compileSearch, type Hit, type Search, type Searchable } from './search.ts';
import { versionsToFilter } from '../where/versions.ts';

export type Explained = Omit<Searchable, 'notes'>;

export async function searchIn(db: Db, form: FormId, text: string): Promise<Search> {
  return compileSearch(await versionsToFilter(db, form), text);
}

/** Gives why a submission of the form matched. Without a search it reads nothing. */
export function explainer(db: Db, form: FormId, text?: string): (row: Explained) => Promise<Hit[]> {
  let search: Promise<Search> | undefined;
  return async (row) => {
    if (!text?.trim()) return [];
    search ??= searchIn(db, form, text);
    const [compiled, notes] = await Promise.all([search, notesOf(db, [row.id])]);
    return compiled.hits({ ...row, notes: notes.get(row.id) ?? [] });
  };
}
