const LANGUAGES = new Intl.DisplayNames('en', { type: 'language' });

/** In English, for owners. */
export function languageName(locale: string): string {
  return LANGUAGES.of(locale) ?? locale;
}
