/** Languages by name. The browser knows the names, so that no table of them is sent. */
import { canonicalLocale } from '../../../syntax/readers/locales.ts';

/** Beside every language with a code of two letters. Any other can be typed as its code. */
const FURTHER =
  `en-AU en-CA en-GB en-US es-419 es-ES es-MX fr-CA de-AT de-CH nl-BE pt-BR pt-PT sr-Latn zh-Hans zh-Hant
  ceb ckb fil haw hmn yue`.split(/\s+/);

function nameIn(reader: string, locale: string): string | undefined {
  if (!canonicalLocale(locale)) return undefined;
  return new Intl.DisplayNames([reader], {
    type: 'language',
    languageDisplay: 'standard',
    fallback: 'none',
  }).of(locale);
}

const names = new Map<string, string>();

export function languageName(locale: string): string {
  if (!names.has(locale)) names.set(locale, nameIn('en', locale) ?? locale);
  return names.get(locale)!;
}

export function directionOf(locale: string): 'ltr' | 'rtl' | 'auto' {
  if (!canonicalLocale(locale)) return 'auto';
  // Not every browser has `getTextInfo`.
  const { script = '' } = new Intl.Locale(locale).maximize();
  return /^(Adlm|Arab|Hebr|Mand|Nkoo|Rohg|Samr|Syrc|Thaa)$/.test(script) ? 'rtl' : 'ltr';
}

export interface Language {
  locale: string;
  name: string;
  /** What its speakers call it, where that is known and differs. */
  ownName?: string;
}

let known: Language[] | undefined;

export function knownLanguages(): Language[] {
  if (known) return known;
  const letters = Array.from('abcdefghijklmnopqrstuvwxyz');
  const english = new Intl.DisplayNames(['en'], {
    type: 'language',
    languageDisplay: 'standard',
    fallback: 'none',
  });
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  known = [...codes, ...FURTHER].flatMap((locale): Language[] => {
    const name = english.of(locale);
    if (!name || canonicalLocale(locale) !== locale) return [];
    const ownName =
      Intl.DisplayNames.supportedLocalesOf(locale).length > 0 ? nameIn(locale, locale) : undefined;
    return [{ locale, name, ownName: ownName === name ? undefined : ownName }];
  });
  // Some browsers give Twi the name of Akan.
  known = known.filter(({ name }, index, all) => all.findIndex((other) => other.name === name) === index);
  return known.sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** By its name in English or in itself, or by its code. */
export function findLanguage(typed: string): string | undefined {
  const wanted = typed.trim().toLowerCase();
  const named = knownLanguages().find(({ name, ownName }) =>
    [name, ownName].some((each) => each?.toLowerCase() === wanted),
  );
  const code = canonicalLocale(wanted);
  return named?.locale ?? (code && (nameIn('en', code) || /^[a-z]{3}$/.test(wanted)) ? code : undefined);
}
