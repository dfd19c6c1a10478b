/**
 * The one place where a structured value, such as a phone number, a date or a postcode, loses what a keyboard or a
 * paste has added to it. Free text never comes here.
 */

/** Drops invisible marks, and gives full-width characters, odd spaces and look-alike dashes their ASCII form. */
export function tidyMarks(text: string): string {
  return (
    text
      .replace(/[\p{DI}\p{Cf}]/gu, '')
      // Normalising the whole text would turn 10² into 102.
      .replace(/[\s！-～]+/g, (run) => run.normalize('NFKC'))
      // After kana, ー is part of a word. The wave dash is left, as 〜5 means “up to 5”.
      .replace(/[‐-―−﹘﹣]|(?<![ぁ-ヺｦ-ｯｱ-ﾟ])[ーｰ]/g, '-')
      .replace(/。/g, '.')
      .trim()
  );
}

/** Each digit is worked out once, as a body may hold half a million. */
const digitValues: Record<string, number> = {};

/** Unicode keeps each script's digits together and in order, so the digits just before one give its value. */
function valueOf(digit: string): number {
  const before = String.fromCodePoint(digit.codePointAt(0)! - 1);
  return (digitValues[digit] ??= /\p{Nd}/u.test(before) ? (valueOf(before) + 1) % 10 : 0);
}

/** As `tidyMarks`, and the digits of every script become ASCII. */
export function tidy(text: string): string {
  return tidyMarks(text).replace(/\p{Nd}/gu, (digit) => String(valueOf(digit)));
}
