import type { AnswerType } from '../../../engine/answer-type.ts';
import { display } from '../../../engine/display.ts';
import { tidy } from '../../../engine/tidy.ts';
import { number as plain } from '../answer.ts';
import { formatNumber, signOf, type NumberFormat } from './show.ts';

function narrowSign(currency: string): string {
  const formatter = new Intl.NumberFormat('en', {
    style: 'currency',
    currency,
    currencyDisplay: 'narrowSymbol',
  });
  return formatter.formatToParts(1).find(({ type }) => type === 'currency')!.value;
}

const knownSigns = new WeakMap<NumberFormat, string[]>();

/** What people type for it, the longest first, so that `US$` goes before `$`. A format belongs to one locale's form. */
function signsOf(format: NumberFormat, locale: string): string[] {
  if (!knownSigns.has(format)) {
    const { currency, percent } = format;
    const usual = currency
      ? [currency, currency.toLowerCase(), narrowSign(currency)]
      : percent
        ? ['%', '٪']
        : [];
    const signs = [...usual, signOf(format, locale)?.text ?? ''].map(tidy).filter(Boolean);
    knownSigns.set(
      format,
      signs.sort((a, b) => b.length - a.length),
    );
  }
  return knownSigns.get(format)!;
}

/** Takes the field's own sign off either end. Another currency's stays, to be refused. */
function withoutSign(typed: string, signs: string[]): string {
  const text = tidy(typed);
  const minus = text.startsWith('-') ? '-' : '';
  const rest = text.slice(minus.length);
  for (const sign of signs) {
    if (rest.startsWith(sign)) return minus + rest.slice(sign.length).trim();
    if (rest.endsWith(sign)) return minus + rest.slice(0, -sign.length).trim();
  }
  return text;
}

export const number: AnswerType<number, 'number'> = {
  ...plain,
  read(raw, field, localised) {
    if (!field.format || typeof raw !== 'string') return plain.read(raw, field, localised);
    const value = plain.read(withoutSign(raw, signsOf(field.format, localised.locale)), field, localised);
    return typeof value === 'number' ? value : raw;
  },
  display: (value, field, localised) =>
    field.format && typeof value === 'number'
      ? formatNumber(value, field.format, localised.locale, 100)
      : display({ field }, value, localised),
};
