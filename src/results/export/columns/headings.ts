import type { ExportColumn } from './column.ts';

/** Each is tried, in turn, on the headings that are still alike. */
const TELLERS: ((heading: string, column: ExportColumn) => string)[] = [
  (heading, { context }) =>
    context && !heading.startsWith(`${context}: `) ? `${context}: ${heading}` : heading,
  (heading, { name }) => `${heading} (${name})`,
];

/** The columns' titles, distinct in any letter case. */
export function distinctTitles(columns: ExportColumn[]): string[] {
  let headings = columns.map(({ title }) => title);
  for (const tell of TELLERS) {
    const alike = Map.groupBy(headings, (heading) => heading.toLowerCase());
    headings = headings.map((heading, index) =>
      alike.get(heading.toLowerCase())!.length > 1 ? tell(heading, columns[index]!) : heading,
    );
  }
  return headings;
}
