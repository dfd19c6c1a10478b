import { onceEach } from '../../../engine/once-each.ts';

/** How a number is shown. What is stored, sent and exported stays the plain number. */
export interface NumberFormat {
  /** An ISO 4217 code. */
  currency?: string;
  percent?: true;
  decimals?: number;
}

/** A calculation gives a share of one, such as 0.25. A person types 25, beside a percent sign. */
export type PercentOf = 1 | 100;

const formattersOf = onceEach<NumberFormat, Map<string, Intl.NumberFormat>>(() => new Map());

function optionsOf(
  { currency, percent, decimals }: NumberFormat,
  whole: PercentOf,
): Intl.NumberFormatOptions {
  const share = whole === 1 ? ({ style: 'percent' } as const) : ({ style: 'unit', unit: 'percent' } as const);
  return {
    // The digits are those that the rest of the form shows.
    numberingSystem: 'latn',
    signDisplay: 'negative',
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals ?? (percent && 2),
    ...(currency ? { style: 'currency', currency } : percent && share),
  };
}

export function formatterOf(format: NumberFormat, locale: string, whole: PercentOf): Intl.NumberFormat {
  const byLocale = formattersOf(format);
  if (!byLocale.has(locale)) byLocale.set(locale, new Intl.NumberFormat(locale, optionsOf(format, whole)));
  return byLocale.get(locale)!;
}

/** Given as text, 1.005 is rounded as that decimal, not as the binary fraction just below it. */
export function formatNumber(value: number, format: NumberFormat, locale: string, whole: PercentOf): string {
  return formatterOf(format, locale, whole).format(`${value}`);
}

/** The currency or percent sign, and whether the locale writes it before the digits. */
export function signOf(format: NumberFormat, locale: string): { text: string; isFirst: boolean } | undefined {
  const parts = formatterOf(format, locale, 100).formatToParts(1);
  const sign = parts.findIndex(({ type }) => type === 'currency' || type === 'unit');
  const digits = parts.findIndex(({ type }) => type === 'integer');
  return parts[sign] && { text: parts[sign].value, isFirst: sign < digits };
}
