import type { AstroConfig } from 'astro';
import type { Site } from '../../../src/config/site.ts';

/**
 * For a locale in `i18n.fallback`, Astro would put its fallback for `/f/hello` at `/pt/f/hello`, over the form's
 * translation. It leaves an address alone that has a route by name, so Askwell adds one, and falls back itself.
 */
export function localeFallbacks({ i18n }: AstroConfig): Site['localeFallbacks'] {
  if (!i18n?.fallback) return undefined;
  const codesOf = (path: string): string[] =>
    i18n.locales.flatMap((locale) => {
      if (typeof locale === 'string') return locale === path ? [locale] : [];
      return locale.path === path ? locale.codes : [];
    });
  return Object.fromEntries(
    Object.entries(i18n.fallback).map(([from, to]) => [from, [...codesOf(from), ...codesOf(to)]]),
  );
}
