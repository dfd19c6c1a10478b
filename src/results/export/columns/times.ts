import type { Cell } from '../cells.ts';
import type { Style } from './column.ts';

interface Clock {
  /** To follow a heading. */
  suffix: string;
  cell: (instant: string | undefined) => Cell;
}

/** An answer's date, or date and time, which is on no zone's clock. */
export function wallCell(wall: string, { isWorkbook, headings }: Style): Cell {
  if (headings !== 'labels') return wall;
  const spaced = wall.replace('T', ' ');
  return isWorkbook ? { wall: spaced } : spaced;
}

/** A program gets an instant in UTC, whatever the filter's zone. A person gets the time on that zone's clocks. */
export function clockOf(style: Style): Clock {
  if (style.headings !== 'labels' && !style.isTyped) return { suffix: '', cell: (instant) => instant };
  const { timezone: timeZone = 'UTC' } = style.filter;
  // Swedish writes both in ISO order, with a space between.
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  return {
    suffix: ` (${timeZone})`,
    cell: (instant) => instant && wallCell(format.format(Date.parse(instant)), style),
  };
}
