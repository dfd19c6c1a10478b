function parse(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag.replaceAll('_', '-'));
  } catch {
    return undefined;
  }
}

/**
 * Those of `locales` in the language of `wanted`, which may be any text. The nearest is first: the same tag,
 * then the same script (`zh-TW` reads `zh-Hant`), then a tag with no region.
 */
export function relatedLocales(locales: string[], wanted: string): string[] {
  const target = parse(wanted);
  if (!target) return [];
  const { script } = target.maximize();
  const distance = (locale: Intl.Locale): number => {
    if (locale.baseName === target.baseName) return 0;
    return (locale.maximize().script === script ? 1 : 3) + (locale.region ? 1 : 0);
  };
  return locales
    .map((tag) => ({ tag, locale: new Intl.Locale(tag) }))
    .filter(({ locale }) => locale.language === target.language)
    .sort((a, b) => distance(a.locale) - distance(b.locale))
    .map(({ tag }) => tag);
}

export function matchLocale(locales: string[], wanted: string | undefined): string | undefined {
  if (!wanted) return undefined;
  return locales.includes(wanted) ? wanted : relatedLocales(locales, wanted)[0];
}
