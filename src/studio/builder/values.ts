/** Reads the plain value of a definition, which may have any shape while it is being written. */
import type { Edit, Path } from '../../editing/document/index.ts';
import { isRecord as isMap } from '../../engine/input.ts';
import { truthOf } from '../../syntax/readers/values.ts';

export type Entries = Record<string, unknown>;

export { isMap };

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function valueAt(value: unknown, path: Path): unknown {
  let found = value;
  for (const step of path) {
    if (typeof found !== 'object' || found === null || !Object.hasOwn(found, step)) return undefined;
    found = (found as Entries)[step];
  }
  return found;
}

/** Whether `path` is `outer`, or lies inside it. */
export function isWithin(path: Path, outer: Path): boolean {
  return outer.length <= path.length && outer.every((step, index) => step === path[index]);
}

export function isSamePath(one: Path, other: Path): boolean {
  return one.length === other.length && isWithin(one, other);
}

/** Scalars arrive as text, so a flag is a word. */
export function isOn(value: unknown): boolean {
  return value === true || (typeof value === 'string' && truthOf(value) === true);
}

export function defaultLocale(form: unknown): string {
  const [first] = [valueAt(form, ['locales'])].flat();
  return typeof first === 'string' && first ? first : 'en';
}

/** An author may write `pt_br` in one place and `pt-BR` in another. */
function localeKey(translations: Entries, locale: string): string {
  const plain = (tag: string): string => tag.toLowerCase().replaceAll('_', '-');
  return Object.keys(translations).find((key) => plain(key) === plain(locale)) ?? locale;
}

/** A text as it is written, or one language of its translations. */
export function textOf(value: unknown, locale: string): string {
  const text = isMap(value) ? valueAt(value, [localeKey(value, locale)]) : value;
  return typeof text === 'string' ? text : '';
}

/** Writes the default language of the text at `path`. An empty text is removed, unless it `isKept`. */
export function textEdits(form: unknown, path: Path, text: string, isKept = false): Edit[] {
  const value = valueAt(form, path);
  if (isMap(value))
    return [{ op: 'set', path: [...path, localeKey(value, defaultLocale(form))], value: text }];
  if (text !== '' || isKept) return [{ op: 'set', path, value: text }];
  return value === undefined ? [] : [{ op: 'remove', path }];
}
