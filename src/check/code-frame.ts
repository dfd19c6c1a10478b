import type { Position } from '../syntax/diagnostic.ts';

const WIDTH = 120;

/** The line of a fault and the one before it, with a mark under the column. A very long line is cut around it. */
export function codeFrame(source: string, { line, column }: Position): string {
  const lines = source.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const start = column > WIDTH ? column - WIDTH / 2 : 0;
  const gutter = String(line).length + 1;
  const numbered = (number: number): string =>
    `${String(number).padStart(gutter)} | ${(lines[number - 1] ?? '').slice(start, start + WIDTH).replace(/\p{Cc}/gu, ' ')}`;
  return [
    ...(line > 1 ? [numbered(line - 1)] : []),
    numbered(line),
    `${' '.repeat(gutter)} | ${' '.repeat(column - 1 - start)}^`,
  ].join('\n');
}
