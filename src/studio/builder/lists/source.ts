/** The edits that give a question its options from a file, and take that back. */
import type { Edit, Path } from '../../../editing/document/index.ts';
import type { TypeFormat } from '../../../definition/format.ts';
import type { FileKind } from '../../../syntax/readers/control.ts';
import { allFields } from '../model/outline.ts';
import { settingOf } from '../model/types.ts';
import type { Column } from '../saving/protocol.ts';
import { scalarOf } from '../settings/written.ts';
import { valueAt, type Entries } from '../values.ts';

export const SOURCE = 'optionsFrom';

const FOR_OPTIONS = ['options', 'display', 'shuffle'];
const LIKE_VALUE = /^(code|id|value|key|sku|iso\w*)$|[_ ](code|id)$/i;
const LIKE_LABEL = /^label|^(name|title|text)$|[_ ]name$/i;
const PLAIN_LABEL = /^(label|name|title|text)$/i;
/** A few towns share a name, and still each has its own code. */
const UNIQUE_SHARE = 0.9;

/** Absent where the type takes no file. */
export function listKindOf(type: TypeFormat | undefined): FileKind | undefined {
  const control = settingOf(type, SOURCE)?.control;
  const file =
    control?.kind === 'keys' ? control.settings.find(({ name }) => name === 'file')?.control : undefined;
  return file?.kind === 'file' ? file : undefined;
}

export function hasList(field: unknown): boolean {
  return valueAt(field, [SOURCE]) !== undefined;
}

/** The file's name, and the heading of its values. */
export function sourceOf(from: unknown): [file: string, heading: string] {
  return [scalarOf(valueAt(from, ['file'])), scalarOf(valueAt(from, ['value']))];
}

/** The files that the form's questions have. */
export function listsIn(form: Entries): string[] {
  const files = allFields(form).map(({ field }) => sourceOf(valueAt(field, [SOURCE]))[0]);
  return [...new Set(files)].filter(Boolean);
}

/** In lower case, with one space around each. */
function spacedWords(text: string): string {
  return ` ${(text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(' ')} `;
}

/** The column that a question's wording names first: `District` or `district_name` for “Which district?”. */
function columnNamedIn(wording: string, columns: Column[]): Column | undefined {
  const asked = spacedWords(wording);
  const named = columns
    .filter(({ heading }) => !LIKE_VALUE.test(heading) && !PLAIN_LABEL.test(heading))
    .map((column) => ({ column, words: subjectOf(column) }))
    .filter(({ words }) => words.trim() && asked.includes(words));
  return named.sort(
    (one, other) =>
      asked.indexOf(one.words) - asked.indexOf(other.words) || other.words.length - one.words.length,
  )[0]?.column;
}

function subjectOf({ heading }: Column): string {
  return spacedWords(heading.replace(/[_ ](code|id|name)$/i, ''));
}

/** A code of each row is not that of a district, which has many rows. */
function codeOf(named: Column, columns: Column[]): Column | undefined {
  const codes = columns.filter(({ heading }) => LIKE_VALUE.test(heading));
  return (
    codes.find((code) => subjectOf(code) === subjectOf(named)) ??
    codes.find(({ variety }) => variety >= named.variety && named.variety >= variety * UNIQUE_SHARE)
  );
}

/** A first choice of columns, going by the question's wording, then by their headings and then by their places. */
export function likelyColumns(columns: Column[], wording: string): { value: string; label?: string } {
  const asked = columnNamedIn(wording, columns);
  if (asked) {
    const code = codeOf(asked, columns);
    return code ? { value: code.heading, label: asked.heading } : { value: asked.heading };
  }
  const headings = columns.map(({ heading }) => heading);
  const named = headings.filter((heading) => LIKE_LABEL.test(heading));
  // An XLSForm's list has `name` for the value, beside `label`.
  const label = named.find((heading) => /^label/i.test(heading)) ?? named[0];
  const value =
    headings.find((heading) => LIKE_VALUE.test(heading)) ??
    named.find((each) => each !== label) ??
    headings[0]!;
  const shown = label ?? headings.find((heading) => heading !== value);
  return shown === undefined || shown === value ? { value } : { value, label: shown };
}

/** The settings that a question with a file cannot have. One that is written stays on show, to be removed. */
export function idleBesideList(field: unknown): string[] {
  return hasList(field) ? FOR_OPTIONS.filter((name) => valueAt(field, [name]) === undefined) : [];
}

/** The file takes the place of the options, and of the keys that only they can have. */
export function usingFile(field: unknown, path: Path, from: object): Edit[] {
  const spent = FOR_OPTIONS.filter((name) => valueAt(field, [name]) !== undefined);
  return [
    { op: 'set', path: [...path, SOURCE], value: from },
    ...spent.map((name): Edit => ({ op: 'remove', path: [...path, name] })),
  ];
}

export function withoutFile(field: unknown, path: Path, type: TypeFormat | undefined): Edit[] {
  const starter: Edit[] = [{ op: 'set', path: [...path, 'options'], value: type?.starter.options }];
  return [
    ...(valueAt(field, ['options']) === undefined ? starter : []),
    { op: 'remove', path: [...path, SOURCE] },
  ];
}
