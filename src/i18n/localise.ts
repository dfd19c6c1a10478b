import type { Edition, Messages, NumberStyle } from '../engine/edition.ts';
import type { Definition, Form } from '../engine/form.ts';
import { isRecord } from '../engine/input.ts';
import { en } from './en.ts';

/** An edition with the parts that stay on the server. */
export interface FullEdition extends Edition {
  form: Form;
}

function numberStyle(locale: string): NumberStyle {
  const parts = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(1_234_567.8);
  const mark = (type: string): string => parts.find((part) => part.type === type)?.value ?? '';
  return { decimal: mark('decimal'), group: mark('group').trim() };
}

function translate(node: unknown, locales: string[], messages: Messages): unknown {
  if (Array.isArray(node)) return node.map((item) => translate(item, locales, messages));
  if (!isRecord(node)) return node;
  if (typeof node.builtIn === 'string') return messages[node.builtIn];
  const { translations } = node;
  if (isRecord(translations)) {
    return locales.map((locale) => translations[locale]).find(Boolean) ?? Object.values(translations)[0];
  }
  return Object.fromEntries(
    Object.entries(node).map(([key, value]) => [key, translate(value, locales, messages)]),
  );
}

const editions = new WeakMap<Definition, Map<string, FullEdition>>();

/** The form in one of its locales; any other locale gives the default. */
export function localise(definition: Definition, wanted?: string): FullEdition {
  const locale = wanted && definition.locales.includes(wanted) ? wanted : definition.locales[0]!;
  let byLocale = editions.get(definition);
  if (!byLocale) editions.set(definition, (byLocale = new Map<string, FullEdition>()));
  let edition = byLocale.get(locale);
  if (!edition) {
    const form = translate(definition, [locale, ...definition.locales], en) as Form;
    byLocale.set(locale, (edition = { form, locale, messages: en, numbers: numberStyle(locale) }));
  }
  return edition;
}
