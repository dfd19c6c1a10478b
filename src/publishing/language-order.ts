import type { Definition } from '../engine/form.ts';
import { isRecord } from '../engine/input.ts';
import { languageName } from '../i18n/language-name.ts';

/** By the names of these languages, in their order. */
export function byLanguage<Words>(byLocale: Record<string, Words>, locales: string[]): Record<string, Words> {
  const given = [...new Set([...locales, ...Object.keys(byLocale)])].filter((locale) => locale in byLocale);
  return Object.fromEntries(given.map((locale) => [languageName(locale), byLocale[locale]!]));
}

/** A copy for showing only. Translations are stored sorted by their tags, which says nothing of the main one. */
export function withMainLanguageFirst(definition: Definition, locales: string[]): Definition {
  const replacer = (key: string, value: unknown): unknown =>
    key === 'translations' && isRecord(value) ? byLanguage(value, locales) : value;
  return JSON.parse(JSON.stringify(definition, replacer)) as Definition;
}
