/** A day, or a day and a time, that a workbook holds as a date. `wall` is such as `2030-03-27 09:30:00`. */
export interface DateCell {
  wall: string;
}

/** In a workbook, a link to a path beside it. */
export interface LinkCell {
  text: string;
  path: string;
}

export type PlainCell = string | number | boolean | undefined;

/** Only a workbook is given the last two. */
export type Cell = PlainCell | DateCell | LinkCell;

export function textOf(cell: Cell): string {
  if (typeof cell !== 'object') return String(cell ?? '');
  return 'wall' in cell ? cell.wall : cell.text;
}

export function joinList(items: string[]): string {
  return items.map((item) => item.replace(/[\\;]/g, '\\$&')).join('; ');
}

export function markOf(absence: string): string {
  return `[${absence}]`;
}
