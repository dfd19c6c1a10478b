/** Reads a list as it comes from a document, a web page or a spreadsheet. */

/** A spreadsheet quotes a cell that has a line break. */
const QUOTED_CELL = /(?<=^|[\t\n])"((?:[^"]|"")*)"(?=$|[\t\n])/g;
/** A dash needs a space after it, as `-5` is a number. Word's own bullets are private characters. */
const BULLET = /^(?:(?:[•◦▪▫■□●○‣⁃·・☐☑✓➢\uF000-\uF0FF]|[-–—*+](?=\s|$)|o(?=\t)|\[[ xX]?\]|\( ?\))\s*)+/;
const NUMBER = /^\(?(\d{1,4}|[a-z])(?:[.)]\s+|[、．）]\s*|\)(?=\S))(?=\S)/i;

function ordinalOf(line: string): number {
  const mark = NUMBER.exec(line)?.[1]?.toLowerCase();
  if (mark === undefined) return NaN;
  return /\d/.test(mark) ? Number(mark) : mark.charCodeAt(0) - 'a'.charCodeAt(0) + 1;
}

/** Only marks that count up are numbering. `J. Smith` and `K. Jones` are names, and Markdown may repeat `1.`. */
function isNumbered(lines: string[]): boolean {
  const ordinals = lines.map(ordinalOf);
  const [first = NaN] = ordinals;
  const areDigits = lines.every((line) => /^\(?\d/.test(line));
  const countsUp = ordinals.every((ordinal, index) => ordinal === first + index);
  return areDigits ? countsUp || ordinals.every((ordinal) => ordinal === 1) : countsUp && first === 1;
}

/** `separators` split a text of one line. Each item comes once. */
export function pastedList(text: string, separators = /\t/): string[] {
  const unquoted = text
    .replace(/[\uFEFF\u200B]/g, '')
    .replace(/\r\n?|[\u2028\u2029\v\f\u0085]/g, '\n')
    .replace(QUOTED_CELL, (cell, inner: string) =>
      /[\t\n"]/.test(inner) ? inner.replaceAll('""', '"').replace(/\s+/g, ' ') : cell,
    );
  const rows = unquoted.split('\n').filter((row) => row.trim());
  const lines = (rows.length === 1 ? rows[0]!.split(separators) : rows)
    .map((line) =>
      line
        .trim()
        .replace(BULLET, '')
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim()
        .normalize(),
    )
    .filter(Boolean);
  return [...new Set(isNumbered(lines) ? lines.map((line) => line.replace(NUMBER, '')) : lines)];
}
