import type { Edition, Messages, NumberStyle } from '../engine/edition.ts';
import { everyField, type Definition, type Form } from '../engine/form.ts';
import { isRecord } from '../engine/input.ts';
import { CATALOGUES } from './catalogues.ts';
import { en } from './en.ts';
import { matchLocale, relatedLocales } from './match.ts';

/** An edition with the parts that stay on the server. */
export interface FullEdition extends Edition {
  form: Form;
  dir: 'ltr' | 'rtl';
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
    // A `default` is an answer, and a matrix may have a row called `builtIn`.
    Object.entries(node).map(([key, value]) => [
      key,
      key === 'default' ? value : translate(value, locales, messages),
    ]),
  );
}

function createEdition({ wording, ...definition }: Definition, locale: string): FullEdition {
  const tag = new Intl.Locale(locale);
  const messages = { ...en, ...CATALOGUES[tag.language], ...wording?.[locale] };
  const fallbacks = [locale, ...relatedLocales(definition.locales, locale), ...definition.locales];
  const form = translate(definition, fallbacks, messages) as Form;
  // Away from its option, as in an error or an export, "Please specify" would not say which question it is.
  everyField(form.pages).forEach((field, index, all) => {
    if (field.otherOf) field.label = `${all[index - 1]!.label} (${messages.other})`;
  });
  return {
    form,
    locale,
    dir: tag.maximize().getTextInfo().direction ?? 'ltr',
    messages,
    numbers: numberStyle(locale),
  };
}

const editions = new WeakMap<Definition, Map<string, FullEdition>>();

/** The form in the nearest of its locales; another language gives the default. */
export function localise(definition: Definition, wanted?: string): FullEdition {
  const locale = matchLocale(definition.locales, wanted) ?? definition.locales[0]!;
  let byLocale = editions.get(definition);
  if (!byLocale) editions.set(definition, (byLocale = new Map<string, FullEdition>()));
  let edition = byLocale.get(locale);
  if (!edition) byLocale.set(locale, (edition = createEdition(definition, locale)));
  return edition;
}
