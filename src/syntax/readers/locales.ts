import { LIMITS } from '../../engine/limits.ts';
import { listOf, scalar, type ValueReader } from './values.ts';
import { code } from '../phrases.ts';

/** `pt_br` gives `pt-BR`. */
export function canonicalLocale(tag: string): string | undefined {
  // `Intl` takes any word of five to eight letters, such as `english`, for a language.
  if (!/^[a-z]{2,3}([-_]|$)/i.test(tag)) return undefined;
  try {
    return Intl.getCanonicalLocales(tag.replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
}

const locale: ValueReader<string> = scalar(
  { type: 'string' },
  (typed, refuse) =>
    canonicalLocale(typed) ??
    refuse(`${code(typed)} is not a locale`, 'use a BCP 47 tag, such as `en`, `pt-BR` or `zh-Hant`'),
);

const list = listOf(locale, 'locale', { min: 1, max: LIMITS.locales });

/** Gives nothing if one is faulty, so that its translations are not reported as well. */
export const locales: ValueReader<string[]> = {
  schema: list.schema,
  control: { kind: 'languages', max: LIMITS.locales },
  read(node, report, name) {
    const all = list.read(node, report, name);
    if (node.kind !== 'list' || all?.length !== node.items.length) return null;
    all.forEach((each, index) => {
      if (all.indexOf(each) === index) return;
      report.error(node.items[index]!, `the locale ${code(each)} is listed twice`, 'remove one');
    });
    return [...new Set(all)];
  },
};
