const BOM = '\uFEFF';

/** As the editor holds it: a browser changes line ends, so they cannot tell two texts apart. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** Gives `text` the byte order mark of `original`, and each line that it still has its own line end. */
export function encodedLike(text: string, original = ''): string {
  const ends = new Map<string, string[]>();
  const parts = original.replace(/^\uFEFF/, '').split(/(\r\n?|\n)/);
  for (let index = parts.length - 3; index >= 0; index -= 2) {
    const line = parts[index]!;
    (ends.get(line) ?? ends.set(line, []).get(line)!).push(parts[index + 1]!);
  }
  const lines = plainText(text).split('\n');
  const last = lines.pop()!;
  const ended = lines.map((line) => line + (ends.get(line)?.pop() ?? parts[1] ?? '\n'));
  return (original.startsWith(BOM) ? BOM : '') + ended.join('') + last;
}
