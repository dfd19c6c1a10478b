/** Messages that hold a count, written as in ICU: `{limit, plural, one {# day} other {# days}}`. */
import { fillIn } from './localised-form.ts';
import { own } from './submission.ts';

export type SlotValues = Record<string, string | number | undefined>;

const FORM = /(=\d+|\w+)\s*{((?:[^{}]|{\w+})*)}/g;

/** Its groups are the slot's name and the forms. */
export const PLURAL = /{(\w+),\s*plural,((?:\s*(?:=\d+|\w+)\s*{(?:[^{}]|{\w+})*})+)\s*}/g;

/** By category, such as `few`, or by an exact count, such as `=0`. Each has its slot in place of `#`. */
export function formsOf(slot: string, forms: string): Map<string, string> {
  return new Map(
    [...forms.matchAll(FORM)].map(([, category, text]) => [category!, text!.replaceAll('#', `{${slot}}`)]),
  );
}

/** Every digit is kept, and four are not grouped, since they may be a year. */
export const AS_QUOTED = {
  numberingSystem: 'latn',
  maximumSignificantDigits: 21,
  useGrouping: 'min2',
} as const;

/** As `fillIn`, with the plural form that each number takes and the locale's spelling of it. Other slots stay. */
export function fillCounted(template: string, values: SlotValues, locale: string): string {
  const chosen = template.replace(PLURAL, (whole, slot: string, written: string) => {
    const count = own(values, slot);
    if (count === undefined) return whole;
    const forms = formsOf(slot, written);
    const category = typeof count === 'number' ? new Intl.PluralRules(locale).select(count) : 'other';
    return forms.get(`=${count}`) ?? forms.get(category) ?? forms.get('other') ?? whole;
  });
  const spelt = Object.entries(values).map(([slot, value]) => [
    slot,
    typeof value === 'number' ? value.toLocaleString(locale, AS_QUOTED) : value,
  ]);
  return fillIn(chosen, Object.fromEntries(spelt) as SlotValues);
}
