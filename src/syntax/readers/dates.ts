/** Dates and times as authors type them. */
import { editedAs, scalar, type Refuse } from './values.ts';
import { code } from '../phrases.ts';

/** Only a date that starts with its year reads the same in every country. */
function parseDate(typed: string, refuse: Refuse, name: string): string | null {
  const parts = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(typed)?.slice(1);
  if (!parts) {
    const fix = 'write year, month and day, such as `2027-03-01`';
    return refuse(`${name} must be a date, not ${code(typed)}`, fix);
  }
  const iso = parts.map((part) => part.padStart(2, '0')).join('-');
  // `Date` rolls 30 February over into March, and gives null for month 13.
  if ((new Date(iso).toJSON() as string | null)?.startsWith(iso)) return iso;
  return refuse(`${code(typed)} is not in the calendar`, 'check the month and the day, in that order');
}

function parseTime(typed: string, refuse: Refuse, name: string): string | null {
  const clock = /^((?:[01]?\d|2[0-3]):[0-5]\d)(?::00)?$/.exec(typed)?.[1];
  const fix = 'write hours and minutes on the 24-hour clock, such as `14:30`';
  return clock?.padStart(5, '0') ?? refuse(`${name} cannot have the time ${code(typed)}`, fix);
}

export const isoDate = editedAs({ kind: 'date' }, scalar({ type: 'string', format: 'date' }, parseDate));

export const isoTime = editedAs({ kind: 'time' }, scalar({ type: 'string' }, parseTime));

/** A date with an optional time, which may have seconds and an offset from UTC. */
export interface Moment {
  date: string;
  time?: string;
  seconds?: string;
  offset?: string;
}

export function parseMoment(typed: string, refuse: Refuse, name: string): Moment | null {
  const [, day = typed, rest] = /^([\d./-]+)(?:T| +)(\d.*)$/i.exec(typed) ?? [];
  const date = parseDate(day, refuse, name);
  if (date === null || rest === undefined) return date === null ? null : { date };
  const [, clock = rest, seconds, offset] =
    /^(\d+:\d+)(?::([0-5]\d(?:\.\d{1,9})?))? ?(Z|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?$/i.exec(rest) ?? [];
  const time = parseTime(clock, refuse, name);
  return time === null ? null : { date, time, seconds, offset };
}
