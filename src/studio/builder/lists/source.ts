/** The edits that give a question its options from a file, and take that back. */
import type { Edit, Path } from '../../../editing/document/index.ts';
import type { TypeFormat } from '../../../definition/format.ts';
import type { FileKind } from '../../../syntax/readers/control.ts';
import { settingOf } from '../model/types.ts';
import type { Column } from '../saving/protocol.ts';
import { scalarOf } from '../settings/written.ts';
import { valueAt } from '../values.ts';

export const SOURCE = 'optionsFrom';

const FOR_OPTIONS = ['options', 'display', 'shuffle'];
const LIKE_VALUE = /^(code|id|value|key|sku|iso\w*)$|[_ ](code|id)$/i;
const LIKE_LABEL = /^label|^(name|title|text)$|[_ ]name$/i;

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

/** A first choice of columns, going by their headings and then by their places. */
export function likelyColumns(columns: Column[]): { value: string; label?: string } {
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
