/** The checker speaks of a file's keys. This gives them the names that the builder's controls have. */
import type { Format } from '../../../definition/format.ts';
import type { Problem } from '../store.ts';
import { listOf, valueAt } from '../values.ts';
import { isPage, ownerOf } from './outline.ts';
import { capitalised, typeOf } from './types.ts';

/** A list with no questions yet is work to come, and its Add button says so. */
export function isAboutEmptyList({ path }: Problem, form: unknown): boolean {
  return path.at(-1) === 'fields' && listOf(valueAt(form, path)).length === 0;
}

export function problemInWords({ message, fix, path }: Problem, form: unknown, format: Format): string {
  const owner = ownerOf(path);
  const ofOwner = isPage(owner) ? format.page : typeOf(format.types, valueAt(form, owner))?.settings;
  const settings = (owner.length === 0 ? format.form : ofOwner) ?? [];
  // The faults of an expression or an option quote the author's own words, which may be those of a setting too.
  const kind = settings.find(({ name }) => name === path[owner.length])?.control.kind ?? '';
  const quotesAuthor = ['expression', 'flagOr', 'options', 'key', 'checks', 'endings'].includes(kind);
  const words = `${capitalised(message)}. ${capitalised(fix)}`
    .replace(/ on line \d+/, '')
    .replace(/“(\w+)”/g, (quoted, word: string, at: number) => {
      const label = settings.find(({ name }) => name === word)?.label;
      return label && (!quotesAuthor || at === 0) ? `“${label}”` : quoted;
    });
  return /[.?]$/.test(words) ? words : `${words}.`;
}
