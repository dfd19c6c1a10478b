/** People space and punctuate a phone number as they like, so its digits are compared. */
import type { Range } from '../../engine/fold.ts';

const WHOLE = /^[+(]{0,2}\d[\d ()./-]{4,28}\d$/;
const WITHIN = /\+?\d[\d ()./-]{4,}\d/g;
const DATE_OR_DECIMAL = /^(\d{4}-\d\d-\d\d|\d+\.\d+)$/;
const LEAST_DIGITS = 6;
/** The 0 of a national number, which gives way to a country's code, or the 00 that stands for +. */
const PREFIX = /^00?(?=\d{8})/;

function digitsOf(written: string): string | undefined {
  const digits = DATE_OR_DECIMAL.test(written) ? '' : written.replace(/\D/g, '');
  return digits.length >= LEAST_DIGITS ? digits : undefined;
}

/** The digits to look for, if all that was typed could be a phone number. */
export function soughtDigits(folded: string): string | undefined {
  return WHOLE.test(folded) ? digitsOf(folded)?.replace(PREFIX, '') : undefined;
}

/** The digits of each stretch of the text that could be a phone number. */
export function phoneDigitsIn(folded: string): string[] {
  return folded.match(WITHIN)?.flatMap((written) => digitsOf(written) ?? []) ?? [];
}

/** Where those stretches hold these digits. */
export function* placesOfDigits(folded: string, digits: string): Generator<Range> {
  for (const { index, 0: written } of folded.matchAll(WITHIN)) {
    const first = digitsOf(written)?.indexOf(digits) ?? -1;
    if (first < 0) continue;
    const positions = Array.from(written.matchAll(/\d/g), (digit) => index + digit.index);
    yield [positions[first]!, positions[first + digits.length - 1]! + 1];
  }
}
