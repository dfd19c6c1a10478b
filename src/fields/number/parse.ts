import type { NumberStyle } from '../../engine/localised-form.ts';
import { tidy } from '../../engine/tidy.ts';

/**
 * Reads a number as the locale writes it. A thousands mark counts only where thousands would be,
 * so `1,23` in English is refused, never read as 123. A point that can mean nothing else is a decimal point.
 */
export function parseNumber(text: string, { decimal, group, alsoDecimal }: NumberStyle): number | undefined {
  if (text.length > 400) return undefined;
  let plain = tidy(text).replace(/[،、]/g, ',');
  const grouped = `^[+-]?[1-9]\\d{0,2}([ '’٬${group}])(\\d{2,3}\\1)*\\d{3}([${decimal}٫]\\d*)?$`;
  const mark = plain.match(grouped)?.[1];
  if (mark) plain = plain.replaceAll(mark, '');
  plain = plain.replace(alsoDecimal ?? decimal, '.').replace('٫', '.');
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : undefined;
}
