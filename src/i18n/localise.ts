import type { LocalisedForm, Messages, NumberStyle } from '../engine/localised-form.ts';
import { everyField, type Definition, type Form } from '../engine/form.ts';
import { isRecord } from '../engine/input.ts';
import { BUILT_IN_MESSAGES } from './built-in-messages.ts';
import { en } from './en.ts';
import { matchLocale, relatedLocales } from './match.ts';

/** A localised form with the parts that stay on the server. */
export interface FullLocalisedForm extends LocalisedForm {
  form: Form;
  dir: 'ltr' | 'rtl';
}

export function directionOf(locale: string): FullLocalisedForm['dir'] {
  return new Intl.Locale(locale).maximize().getTextInfo().direction ?? 'ltr';
}

function numberStyle(locale: string): NumberStyle {
  const parts = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(1_234_567.8);
  const mark = (type: string): string => parts.find((part) => part.type === type)?.value ?? '';
  const style = { decimal: mark('decimal'), group: mark('group').trim() };
  // Arabic keyboards have no ٫, and people type the comma that looks like it.
  const isArabicScript = new Intl.Locale(locale).maximize().script === 'Arab';
  return isArabicScript && style.decimal === '.' ? { ...style, alsoDecimal: ',' } : style;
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

function createLocalised({ wording, ...definition }: Definition, locale: string): FullLocalisedForm {
  const tag = new Intl.Locale(locale);
  const own = wording?.[locale];
  // In a language that is not built in, the author's general words are of more use than precise English.
  const barred = own?.notInvited;
  const general = barred ? { linkRevoked: barred, linkReplaced: barred, linkUnknown: barred } : {};
  const messages = { ...en, ...general, ...BUILT_IN_MESSAGES[tag.language], ...own };
  // A screen is no page to the person.
  if (definition.layout) messages.progress = own?.progress ?? messages.screenProgress;
  const fallbacks = [locale, ...relatedLocales(definition.locales, locale), ...definition.locales];
  const form = translate(definition, fallbacks, messages) as Form;
  // Away from its option, as in an error or an export, "Please specify" would not say which question it is.
  everyField(form.pages).forEach((field, index, all) => {
    if (field.otherOf) field.label = `${all[index - 1]!.label} (${messages.other})`;
  });
  return { form, locale, dir: directionOf(locale), messages, numbers: numberStyle(locale) };
}

const cache = new WeakMap<Definition, Map<string, FullLocalisedForm>>();

/** The form in the nearest of its locales; another language gives the default. */
export function localise(definition: Definition, wanted?: string): FullLocalisedForm {
  const locale = matchLocale(definition.locales, wanted) ?? definition.locales[0]!;
  if (!cache.has(definition)) cache.set(definition, new Map());
  const byLocale = cache.get(definition)!;
  if (!byLocale.has(locale)) byLocale.set(locale, createLocalised(definition, locale));
  return byLocale.get(locale)!;
}
