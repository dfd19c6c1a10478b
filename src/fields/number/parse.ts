import type { NumberStyle } from '../../engine/localised-form.ts';

/** Arabic, Persian, Devanagari, Bengali, Thai and full-width digits, and their marks, become ASCII. */
export function plainDigits(text: string): string {
  // Normalising the whole text would turn 10² into 102.
  return text
    .replace(/[\s！-～]+/g, (run) => run.normalize('NFKC'))
    .replace(/[٠-٩۰-۹๐-๙]/g, (digit) => String(digit.charCodeAt(0) & 15))
    .replace(/[०-९০-৯]/g, (digit) => String((digit.charCodeAt(0) & 15) - 6))
    .replace(/\p{Cf}/gu, '')
    .trim();
}

/**
 * Reads a number as the locale writes it. A thousands mark counts only where thousands would be,
 * so `1,23` in English is refused, never read as 123. A point that can mean nothing else is a decimal point.
 */
export function parseNumber(text: string, { decimal, group }: NumberStyle): number | undefined {
  let plain = plainDigits(text).replace('−', '-');
  if (plain.length > 400) return undefined;
  const grouped = `^[+-]?[1-9]\\d{0,2}([ '’٬${group}])(\\d{2,3}\\1)*\\d{3}([${decimal}٫]\\d*)?$`;
  const mark = plain.match(grouped)?.[1];
  if (mark) plain = plain.replaceAll(mark, '');
  plain = plain.replace(decimal, '.').replace('٫', '.');
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : undefined;
}
