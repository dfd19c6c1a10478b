/** Reading and writing text that may be given by locale. Plain text is in the form's main language. */
import type { Edit, Path } from '../../../editing/document/index.ts';
import { canonicalLocale } from '../../../syntax/readers/locales.ts';
import { isMap, listOf } from '../values.ts';
import { entriesOf, scalarOf } from './written.ts';

const spellings = new Map<string, string>();

/** Remembered, as every text of a form is asked at each keystroke. */
export function canonical(tag: string): string {
  if (!spellings.has(tag)) spellings.set(tag, canonicalLocale(tag) ?? tag);
  return spellings.get(tag)!;
}

/** The main language is first. */
export function localesOf(form: unknown): string[] {
  const listed = listOf(entriesOf(form).locales).map((tag) => canonical(scalarOf(tag)));
  return listed.length > 0 ? [...new Set(listed)] : ['en'];
}

/** The key under which a map has a locale, as the author spelled it. */
export function tagIn(map: Record<string, unknown>, locale: string): string | undefined {
  return Object.hasOwn(map, locale) ? locale : Object.keys(map).find((tag) => canonical(tag) === locale);
}

/** Empty where the text has no translation. */
export function wordsIn(value: unknown, locale: string, locales: string[]): string {
  if (!isMap(value)) return locale === locales[0] ? scalarOf(value) : '';
  const tag = tagIn(value, locale);
  return tag === undefined ? '' : scalarOf(value[tag]);
}

/** In the first language that has it. */
export function anyWords(value: unknown, locales: string[]): string {
  return locales.map((locale) => wordsIn(value, locale, locales)).find(Boolean) ?? '';
}

export interface WordsPlace {
  path: Path;
  value: unknown;
  locales: string[];
  /** Plain text would replace a built-in message in every language, so it is given by locale. */
  isMessage?: boolean;
}

/** A text becomes a map with its first translation, and plain again when it loses its last. */
export function writeWords(place: WordsPlace, locale: string, typed: string): Edit[] {
  const { path, value, locales, isMessage } = place;
  const [main = 'en'] = locales;
  const text = typed.trim();
  const mayBePlain = !isMessage || locales.length === 1;
  const set = (to: unknown): Edit[] => [{ op: 'set', path, value: to }];
  if (text === wordsIn(value, locale, locales)) return [];
  if (!isMap(value)) {
    if (!text) return [{ op: 'remove', path }];
    if (locale === main && (mayBePlain || scalarOf(value))) return set(text);
    return set({ ...(scalarOf(value) && { [main]: scalarOf(value) }), [locale]: text });
  }
  const tag = tagIn(value, locale) ?? locale;
  if (text) return [{ op: 'set', path: [...path, tag], value: text }];
  const [first, ...others] = Object.keys(value).filter((each) => each !== tag && scalarOf(value[each]));
  if (first === undefined) return [{ op: 'remove', path }];
  if (mayBePlain && others.length === 0 && canonical(first) === main) return set(value[first]);
  return [{ op: 'remove', path: [...path, tag] }];
}
