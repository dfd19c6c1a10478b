/** Tells a list's headings from a title above them, and from the data below. */
import { HEADER_WITHIN } from '../../syntax/sheet.ts';

/** How many cells a row of data fills. Titles come first, so the later rows decide; a stray row does not. */
function usualWidth(widths: number[]): number {
  const filled = widths.filter(Boolean);
  const later = filled.slice(Math.floor((filled.length - 1) / 2)).sort((one, other) => one - other);
  return later[Math.floor((later.length - 1) / 2)] ?? 0;
}

/**
 * The first row that is no title. A fuller row further down is a fault to report, and never the headings. With
 * `hasHeading`, only a row that passes it will do.
 */
export function headerAmong(rows: string[][], hasHeading?: (cells: string[]) => boolean): number | undefined {
  const widths = rows.slice(0, 2 * HEADER_WITHIN).map((cells) => cells.filter((cell) => cell.trim()).length);
  const usual = usualWidth(widths);
  const firstFull = widths.findIndex((width) => width >= usual);
  const isTitle = (place: number): boolean =>
    widths[place]! <= usual / 2 || (place < firstFull && widths.slice(place, firstFull).includes(0));
  // In a list of one column, a title is as wide as any row.
  const isData = (place: number): boolean =>
    usual > 1 && (widths[place - 1] ?? 0) >= Math.min(usual, widths[place]!);
  const filled = [...widths.keys()].filter((place) => place < HEADER_WITHIN && widths[place]! > 0);
  const possible = hasHeading ? filled.filter((place) => hasHeading(rows[place]!) && !isData(place)) : filled;
  return possible.find((place) => !isTitle(place)) ?? possible.at(-1);
}
