/** Edits to wording that someone may not have thought through. None of them stops a publish. */
import { namedFields } from '../engine/claims.ts';
import type { Definition, Option, Text } from '../engine/form.ts';
import { isRecord } from '../engine/input.ts';
import { counted } from '../i18n/counted.ts';
import { languageName } from '../i18n/language-name.ts';
import type { Places } from '../store/places/read.ts';

type Translations = Partial<Record<string, string>>;

const LONGEST_QUOTE = 80;
const LIST = new Intl.ListFormat('en-GB');

/** Backticks would be shown as code. */
function quoted(text: string): string {
  const line = text.replace(/\s+/g, ' ').replaceAll('`', '’');
  return `“${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE).toWellFormed()}…` : line}”`;
}

/** Each translated text, under a name that outlasts a move of its question or option. */
function translatedTexts(definition: Definition): Map<string, Translations> {
  const found = new Map<string, Translations>();
  function walk(node: unknown, name: string): void {
    if (Array.isArray(node)) {
      for (const [index, item] of node.entries()) {
        const own = isRecord(item) && (item.key ?? item.value);
        walk(item, `${name}\n${typeof own === 'string' ? own : index}`);
      }
    } else if (isRecord(node)) {
      if (isRecord(node.translations)) found.set(name, node.translations as Translations);
      else for (const [key, part] of Object.entries(node)) walk(part, `${name}\n${key}`);
    }
  }
  const { pages, wording = {}, ...form } = definition;
  walk(form, 'form');
  walk(
    pages.map((page) => ({ ...page, fields: [] })),
    'pages',
  );
  walk(
    pages.flatMap((page) => page.fields),
    'fields',
  );
  for (const [locale, messages] of Object.entries(wording))
    for (const [name, text] of Object.entries(messages))
      found.set(name, { ...found.get(name), [locale]: text });
  return found;
}

/** The texts that changed in the main language, while a translation stayed as it was. */
export function staleTranslations(live: Definition, next: Definition): string[] {
  const [main, ...others] = next.locales as [string, ...string[]];
  if (others.length === 0) return [];
  const earlier = translatedTexts(live);
  return [...translatedTexts(next)].flatMap(([name, now]) => {
    const was = earlier.get(name);
    if (!was?.[main] || !now[main] || was[main] === now[main]) return [];
    const stale = others.filter((locale) => now[locale] && now[locale] === was[locale]);
    if (stale.length === 0) return [];
    const still = stale.map((locale) => `the ${languageName(locale)} is still ${quoted(now[locale]!)}`);
    return `${quoted(now[main])} has changed in ${languageName(main)}, but ${LIST.format(still)}. Check it under Translations.`;
  });
}

function optionsOf({ pages }: Definition): Map<string, Option<Text>> {
  const fields = namedFields(pages.flatMap((page) => page.fields));
  return new Map(
    fields.flatMap(([name, { options = [] }]) =>
      options.map((option) => [`${name}\n${option.value}`, option]),
    ),
  );
}

/** Plain text counts as the main language's, so that adding a translation rewords nothing. */
function labelsOf({ label, value }: Option<Text>, { locales }: Definition): Translations {
  if (typeof label !== 'object') return { [locales[0]!]: label ?? value };
  return 'translations' in label ? label.translations : {};
}

/** The options that people have booked or wait for, and that will read differently. */
export function rewordedBookings(live: Definition, next: Definition, { options }: Places): string[] {
  const [earlier, later] = [optionsOf(live), optionsOf(next)];
  return options.flatMap(({ field, value, taken, waiting }) => {
    const [old, option] = [earlier, later].map((each) => each.get(`${field}\n${value}`));
    if (!old || !option || taken + waiting === 0) return [];
    const [was, now] = [labelsOf(old, live), labelsOf(option, next)];
    const locale = next.locales.find((each) => was[each] && now[each] && was[each] !== now[each]);
    if (!locale) return [];
    const held = [
      ...(taken > 0 ? [`${counted(taken, 'place')} taken`] : []),
      ...(waiting > 0 ? [`${counted(waiting, 'response')} waiting`] : []),
    ];
    return (
      `${quoted(was[locale]!)} becomes ${quoted(now[locale]!)}, and has ${LIST.format(held)}. ` +
      'Those people stay on it, and are not told. If its meaning has changed, write to them.'
    );
  });
}
