const LONGEST_CELL = 32_767;
const LONGEST_NAME = 31;
const CUT = '… [cut: the CSV and JSONL exports have the whole text]';

/** What XML cannot hold or a reader may drop, and an underscore that would be read as the start of an escape. */
const NEEDS_ESCAPE = /[^\P{Cc}\t\n]|[\uFFFD\p{Noncharacter_Code_Point}]|_(?=x[\dA-Fa-f]{4})/gu;

/** Excel's own notation, which it reads back as the character. */
function escape(text: string): string {
  const hexOf = (unit: string): string => unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return text.replace(/./gs, (unit) => `_x${hexOf(unit)}_`);
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character]!);
}

/** Never through the middle of a character. */
function cut(text: string, length: number): string {
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
}

export function cellText(text: string): string {
  const fitted = text.length > LONGEST_CELL ? cut(text, LONGEST_CELL - CUT.length) + CUT : text;
  return fitted.toWellFormed().replace(NEEDS_ESCAPE, escape);
}

/** Short enough, distinct in any letter case, not the one that Excel reserves, and without the marks that it forbids. */
export function sheetNames(wanted: string[]): string[] {
  const taken = new Set(['history']);
  return wanted.map((label) => {
    const whole =
      label
        .toWellFormed()
        .replace(/[\s[\]:*?/\\\p{NChar}]+/gu, ' ')
        .replaceAll("'", '’')
        .trim() || 'Sheet';
    let name = cut(whole, LONGEST_NAME);
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) {
      name = `${cut(whole, LONGEST_NAME - `~${copy}`.length)}~${copy}`;
    }
    taken.add(name.toLowerCase());
    return name;
  });
}
