/** The lines around an entry: its indentation, and the comments that belong to it. */
import type { Collection, Entry } from './tree.ts';

const TRIVIA = /(?:[ \t\n]|#[^\n]*)*/y;
const REST_OF_LINE = /(?:[ \t]*,)?([ \t]*#[^\n]*)?[ \t]*(?=\n|$)/y;

/** The next offset that is neither white space nor a comment. */
export function skipTrivia(text: string, offset: number): number {
  TRIVIA.lastIndex = offset;
  return offset + (TRIVIA.exec(text)?.[0].length ?? 0);
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

export function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))![0];
}

export function startsLine(text: string, offset: number): boolean {
  return indentAt(text, offset).length === columnOf(text, offset);
}

/** The comment that ends the line, with its spaces, or ''. Undefined if more than a comma comes first. */
export function commentAfter(text: string, offset: number): string | undefined {
  REST_OF_LINE.lastIndex = offset;
  const match = REST_OF_LINE.exec(text);
  return match ? (match[1] ?? '') : undefined;
}

export function ownsLines(text: string, { start, part }: Entry): boolean {
  return startsLine(text, start) && commentAfter(text, part.end) !== undefined;
}

/** The end of an entry's last line, or of the comments under it that are indented further than it is. */
export function bottomOf(text: string, { start, part }: Entry): number {
  const deeper = new RegExp(
    `(?:(?:\\n[ \\t]*(?=\\n))*\\n[ \\t]{${columnOf(text, start) + 1},}#[^\\n]*)*`,
    'y',
  );
  const end = lineEnd(text, part.end);
  deeper.lastIndex = end;
  return end + deeper.exec(text)![0].length;
}

/** The start of the comments directly above an entry, or of its own line. A file's opening comments are no key's. */
export function topOf(text: string, parent: Collection, index: number, isRoot: boolean): number {
  const { start } = parent.entries[index]!;
  if (!startsLine(text, start)) return start;
  const previous = parent.entries[index - 1];
  let top = lineStart(text, start);
  if (!previous && isRoot) return top;
  const floor = previous ? previous.part.end : 0;
  const column = start - top;
  while (top > 0) {
    const above = lineStart(text, top - 1);
    const indent = /^[ \t]*(?=#)/.exec(text.slice(above, top))?.[0];
    if (above < floor || indent === undefined || indent.length > column) break;
    top = above;
  }
  return top;
}

/** Gives every line but the first another indentation. */
export function reindent(text: string, from: number, to: string): string {
  const old = new RegExp(`^[ \\t]{0,${from}}`);
  const [first, ...others] = text.split('\n');
  const lines = others.map((line) => line.replace(old, '')).map((line) => line && to + line);
  return [first, ...lines].join('\n');
}
