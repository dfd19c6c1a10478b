/** A form's replacements for the built-in messages. */
import type { Definition, Text } from '../engine/form.ts';
import { BUILT_IN_MESSAGES } from '../i18n/built-in-messages.ts';
import { en } from '../i18n/en.ts';
import { pluralFault, slotsIn, withoutPlurals } from '../i18n/slots.ts';
import { mapOf, type Key } from '../syntax/readers/keys.ts';
import type { Place, Report } from '../syntax/report.ts';
import { ANY_SCALAR, scalar, type ValueReader } from '../syntax/readers/values.ts';
import { code, either, guess } from '../syntax/phrases.ts';
import { byLocale } from '../syntax/readers/author-text.ts';

function replacementFor(name: string, original: string): Key<Text> {
  const slots = slotsIn(original);
  const message = scalar(ANY_SCALAR, (typed, refuse) => {
    const fault = pluralFault(name, typed, slots);
    if (fault) return refuse(...fault);
    const unknown = slotsIn(typed).find((slot) => !slots.includes(slot));
    if (unknown === undefined) return typed;
    const fix = slots.length ? `use ${either(slots)}` : 'remove it';
    return refuse(`this message has no slot ${code(unknown)}`, fix);
  });
  // A locale that is left out keeps its built-in message.
  return {
    value: byLocale(message, { builtIn: name }),
    description: `Replaces: ${original}`,
    label: withoutPlurals(original),
    hint: '',
  };
}

export const messages = mapOf<Record<string, Text>>(
  {
    noun: 'set of messages',
    keys: Object.fromEntries(
      Object.entries(en).map(([name, original]) => [name, replacementFor(name, original)]),
    ),
    misplaced(name) {
      const fix = 'use a name from docs/languages.md, such as `submit`';
      return guess(name, Object.keys(en)) ? undefined : [`there is no built-in message ${code(name)}`, fix];
    },
  },
  '{ submit: Send }',
) as ValueReader<Record<string, Text>>;

/** Turns messages by name into messages by locale. */
export function wordingOf(written: Record<string, Text>, locales: string[]): Definition['wording'] {
  const wording: Definition['wording'] = {};
  for (const locale of locales) {
    for (const [name, text] of Object.entries(written)) {
      const message = typeof text === 'object' && 'translations' in text ? text.translations[locale] : text;
      if (typeof message === 'string') (wording[locale] ??= {})[name] = message;
    }
  }
  return Object.keys(wording).length > 0 ? wording : undefined;
}

export function checkCatalogues(
  { locales, wording }: Pick<Definition, 'locales' | 'wording'>,
  place: Place,
  report: Report,
): void {
  for (const locale of locales) {
    if (Object.hasOwn(BUILT_IN_MESSAGES, new Intl.Locale(locale).language) || wording?.[locale]) continue;
    const message = `there are no built-in messages in ${code(locale)}, so its buttons and errors are not translated`;
    report.warn(place, message, `add your own, such as ${code(`messages: { submit: { ${locale}: … } }`)}`);
  }
}
