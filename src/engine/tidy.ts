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
      .replaceAll('。', '.')
      .trim()
  );
}

/** Unicode keeps each script's digits together and in order, so the digits just before one give its value. */
function digitValue(digit: string): number {
  let code = digit.normalize('NFKC').codePointAt(0)!;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(--code))) before++;
  return before % 10;
}

/** A body may hold half a million digits. */
const digitValues: Record<string, string> = {};

/** As `tidyMarks`, and the digits of every script become ASCII. */
export function tidy(text: string): string {
  return tidyMarks(text).replace(
    /[^\P{Nd}\d]/gu,
    (digit) => (digitValues[digit] ??= String(digitValue(digit))),
  );
}
