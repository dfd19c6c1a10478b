/** Dates are ISO text. Days are counted on UTC's calendar, where no clock change makes one longer. */
import { tidy } from '../tidy.ts';
import type { Operation } from '../verdict.ts';

const DAY = 86_400_000;

/** Of a date, or of a datetime's date. */
function midnightOf(date: unknown): number {
  return typeof date === 'string' ? Date.parse(date.slice(0, 10)) : NaN;
}

/** Only a year of four digits sorts as text. */
function dateAt(time: number): string | undefined {
  const date = new Date(time);
  return /^(?!0000)\d{4}-\d\d-\d\d/.exec(isNaN(date.getTime()) ? '' : date.toISOString())?.[0];
}

function partOf(date: unknown, place: number): number | undefined {
  return typeof date === 'string' ? parseInt(date.split('-')[place]!) : undefined;
}

const calendars = new Map<string, Intl.DateTimeFormat>();

/** The date in the form's time zone, so that every visitor and the server agree on it. */
export const today: Operation = (_args, { localised, now }) => {
  const { timezone: timeZone = 'UTC' } = localised.form;
  // Swedish writes a date as ISO does.
  if (!calendars.has(timeZone)) calendars.set(timeZone, new Intl.DateTimeFormat('sv', { timeZone }));
  return calendars.get(timeZone)!.format(now);
};

/** Whole years from a date until today, or until a second date. */
export const age: Operation = (args, scope) => {
  const [born, on = today([], scope) as string] = args as [string, string?];
  if (args.includes(undefined)) return undefined;
  return parseInt(on) - parseInt(born) - Number(on.slice(5, 10) < born.slice(5, 10));
};

export const days: Operation = ([from, to]) => {
  const span = midnightOf(to) - midnightOf(from);
  return isNaN(span) ? undefined : span / DAY;
};

/** A datetime keeps its time. */
export const addDays: Operation = ([date, count]) => {
  const later = dateAt(midnightOf(date) + Math.floor(Number(count)) * DAY);
  return later && later + (date as string).slice(10);
};

export const year: Operation = ([date]) => partOf(date, 0);
export const month: Operation = ([date]) => partOf(date, 1);
export const day: Operation = ([date]) => partOf(date, 2);

/** `date(text)` and `date(year, month, day)`. There is no answer for a day that the calendar does not have. */
export const toDate: Operation = (args) => {
  const [, ...parts] = /^(\d{4})-(\d\d?)-(\d\d?)(?:$|[T ])/.exec(tidy(args.join('-'))) ?? [];
  const date = parts.map((part) => part.padStart(2, '0')).join('-');
  return dateAt(Date.parse(date)) === date ? date : undefined;
};
