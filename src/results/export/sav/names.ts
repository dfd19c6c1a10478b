const NAME_BYTES = 64;
const RESERVED = ['all', 'and', 'by', 'eq', 'ge', 'gt', 'le', 'lt', 'ne', 'not', 'or', 'to', 'with'];

const encoder = new TextEncoder();

/** Never through the middle of a character. */
export function cutToBytes(text: string, most: number): string {
  if (text.length * 3 <= most) return text;
  return text.slice(0, encoder.encodeInto(text, new Uint8Array(most)).read);
}

/** SPSS takes letters, digits and underscores, after a letter, in 64 bytes. Names are distinct in any letter case. */
export function variableNames(wanted: string[]): string[] {
  const taken = new Set(RESERVED);
  return wanted.map((each) => {
    const whole = each
      .normalize('NFKC')
      .replace(/#$/, '_no')
      .replace(/[^\p{L}\p{M}\d_]+/gu, '_')
      .replace(/^(?!\p{L})/u, 'v');
    const ending = (suffix: string): string =>
      cutToBytes(whole, NAME_BYTES - suffix.length).replace(/_+$/, '') + suffix;
    const fold = (name: string): string => name.toUpperCase().toLowerCase();
    let name = ending('');
    for (let copy = 2; taken.has(fold(name)); copy++) name = ending(`_${copy}`);
    taken.add(fold(name));
    return name;
  });
}
