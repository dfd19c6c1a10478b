/** Reads `from` and `to` as people write them. Where that could be either of two days, it asks. */
import { Refusal } from '../../errors/refusal.ts';
import { tidy } from '../../engine/tidy.ts';
import { dayOf } from '../days.ts';

type End = 'from' | 'to';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

const DAYS_AGO = new Map(Object.entries({ today: 0, yesterday: 1 }));
const DAY_MS = 86_400_000;

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]*\s+/;

/** Without a day, the whole month is meant. */
const SPELLINGS = [
  /^(?<year>\d{4})[-/.年] ?(?<month>\d\d?)(?:[-/.月] ?(?<day>\d\d?)[.日]?|月)?$/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  // Nobody who writes dots puts the month first.
  /^(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?(?<year>\d{4})$/,
  /^(?:(?<day>\d\d?)(?:st|nd|rd|th|\.)?(?: of)?[ -]?)?(?<month>[a-z]{3,})\.?,?[ -]?(?<year>\d{4})$/,
  /^(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/,
];

const EITHER_ORDER = /^(\d\d?)[-/](\d\d?)[-/](\d{4})$/;

function isoDay(year: string, month: string, day: string): string | undefined {
  const number = Number(month) || MONTHS.findIndex((name) => name.startsWith(month)) + 1;
  const text = `${year}-${String(number).padStart(2, '0')}-${day.padStart(2, '0')}`;
  const instant = Date.parse(`${text}T00:00Z`);
  return !Number.isNaN(instant) && dayOf(instant) === text ? text : undefined;
}

/** Each day that it can mean. */
function readings(end: End, text: string): string[] {
  const [, first, second, last] = EITHER_ORDER.exec(text) ?? [];
  if (last) {
    const both = [isoDay(last, second!, first!), isoDay(last, first!, second!)];
    return [...new Set(both.filter((each) => each !== undefined))];
  }
  const { year, month, day } = SPELLINGS.map((each) => each.exec(text)).find(Boolean)?.groups ?? {};
  if (!year || !month) return [];
  const tried = day ? [day] : end === 'from' ? ['1'] : ['31', '30', '29', '28'];
  return tried.flatMap((each) => isoDay(year, month, each) ?? []).slice(0, 1);
}

/** Gives a day such as `2030-03-27`. `timezone` says when today is. */
export function parseDay(end: End, typed: string, timezone?: string): string {
  const text = tidy(typed)
    .toLowerCase()
    .replace(/\p{Pd}/gu, '-')
    .replace(/\s+/g, ' ')
    .replace(WEEKDAY, '');
  const ago = DAYS_AGO.get(text);
  if (ago !== undefined) return dayOf(Date.parse(`${dayOf(Date.now(), timezone)}T00:00Z`) - ago * DAY_MS);

  const refuse = (problem: string): Refusal => new Refusal(400, `The filter “${end}” ${problem}.`);
  const [day, other] = readings(end, text);
  if (other) throw refuse(`could mean ${day} or ${other}. Write the one that you mean`);
  // A browser's date control makes the year 0025 of “25”. The year 0001 is a program's “since ever”.
  if (day && day >= '0002' && day < '1000')
    throw refuse(`is in the year ${Number(day.slice(0, 4))}. Write all four digits of the year`);
  if (day) return day;
  // In a leap year, so that 29 February counts.
  const lacksYear =
    /\d/.test(text) && [' ', '/', ''].some((mark) => readings(end, `${text}${mark}2024`).length > 0);
  throw refuse(
    `must be a date such as 2030-03-27${lacksYear && /\D/.test(text) ? '. Give the year too' : ''}`,
  );
}
