import { dayOf } from '../days.ts';
import type { Series } from './figures.ts';
import { regrouped } from './tally.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

export function dayAfter(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The first and last day of the period that holds a day. Weeks start on Monday. */
export const PERIODS: Record<Series['unit'], (day: string) => [from: string, to: string]> = {
  day: (day) => [day, day],
  week(day) {
    const monday = dayAfter(day, -((new Date(day).getUTCDay() + 6) % 7));
    return [monday, dayAfter(monday, 6)];
  },
  month(day) {
    const first = `${day.slice(0, 7)}-01`;
    return [first, dayAfter(`${dayAfter(first, 31).slice(0, 7)}-01`, -1)];
  },
  year: (day) => [`${day.slice(0, 4)}-01-01`, `${day.slice(0, 4)}-12-31`],
};

export const MOST_PERIODS = 62;

/** The day of each quarter of an hour in a zone. It remembers them, as working one out is slow. */
export function calendarOf(timezone: string | undefined): (quarter: number) => string {
  const days = new Map<number, string>();
  return (quarter) => days.get(quarter) ?? days.set(quarter, dayOf(quarter, timezone)).get(quarter)!;
}

function finestUnit(first: string, last: string): Series['unit'] {
  const span = (Date.parse(last) - Date.parse(first)) / DAY_MS / (MOST_PERIODS - 1);
  return span <= 1 ? 'day' : span <= 7 ? 'week' : span <= 30 ? 'month' : 'year';
}

/** Counts by day, in the finest unit that keeps the series short. With a unit of its own, it keeps the latest periods. */
export function seriesOf(days: Map<string, number>, chosen?: Series['unit']): Series {
  const sorted = [...days.keys()].sort();
  const [first, last] = [sorted[0], sorted.at(-1)];
  if (!first || !last) return { unit: chosen ?? 'day', periods: [] };
  const unit = chosen ?? finestUnit(first, last);
  const counts = regrouped(days, (day) => PERIODS[unit](day)[0]);
  const periods: Series['periods'] = [];
  for (let day = last; day >= first && !(chosen && periods.length === MOST_PERIODS);) {
    const [from, to] = PERIODS[unit](day);
    periods.unshift({ from, to, count: counts.get(from) ?? 0 });
    day = dayAfter(from, -1);
  }
  return { unit, periods };
}
