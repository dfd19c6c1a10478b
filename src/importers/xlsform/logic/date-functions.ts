/** The date functions of ODK, and those that the Community Health Toolkit adds. */
import { own } from '../../../engine/submission.ts';
import { Untranslatable } from '../../expressions.ts';
import type { Functions } from './context.ts';
import {
  asDate,
  asNumber,
  daysBetween,
  isDay,
  part,
  shareOfDay,
  single,
  spellsNumber,
} from './conversions.ts';
import { answered, call, constant, EMPTY, infix, listOf, numeral, ONE, pick, ZERO } from './fragments.ts';
import type { Fragment } from './fragments.ts';
import { truncate } from './number-functions.ts';

export const TODAY = call('today', [], 'date', { isAnswered: true });
export const NOW: Fragment = { ...TODAY, isClock: true };

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const WEEKDAYS = 'Sun Mon Tue Wed Thu Fri Sat'.split(' ');
const A_SUNDAY = constant('1900-01-07');

function dayOf(fragment: Fragment): Fragment {
  const date = asDate(fragment);
  return date.isClock ? { ...date, isClock: false, number: undefined } : date;
}

function numberOf(name: 'year' | 'month' | 'day', date: Fragment): Fragment {
  return call(name, [date], 'number', { isWhole: true, isUnsigned: true, isAnswered: date.isAnswered });
}

function wordAt(words: string[], place: Fragment): Fragment {
  return call('at', [listOf(words.map((word) => constant(word))), place], 'text');
}

const DATE_PARTS: Record<string, (date: Fragment) => Fragment> = {
  Y: (date) => numberOf('year', date),
  y: (date) => part(date, 2, 4),
  m: (date) => ({ ...part(date, 5, 7), number: numberOf('month', date) }),
  n: (date) => numberOf('month', date),
  b: (date) => wordAt(MONTHS, infix(numberOf('month', date), '-', ONE)),
  d: (date) => ({ ...part(date, 8, 10), number: numberOf('day', date) }),
  e: (date) => numberOf('day', date),
  a: (date) => wordAt(WEEKDAYS, call('mod', [daysBetween(A_SUNDAY, date), numeral(7)], 'number')),
};

function timePart(letter: string, moment: Fragment): Fragment {
  if (moment.isClock) throw new Untranslatable('a form knows the day, but not the time of day');
  const start = moment.kind === 'time' ? 0 : 'yyyy-mm-ddT'.length;
  const digits = (from: number): Fragment =>
    moment.kind.endsWith('time') ? part(moment, start + from, start + from + 2) : constant('00');
  if (letter === 'H' || letter === 'h') return letter === 'H' ? digits(0) : asNumber(digits(0));
  return letter === 'M' ? digits(3) : constant(letter === 'S' ? '00' : '000');
}

function format(value: Fragment, { constant: pattern }: Fragment): Fragment {
  if (pattern === undefined) throw new Untranslatable('the format of a date must be text in quotes');
  const moment = single(value);
  const date = moment.kind === 'time' ? moment : dayOf(moment);
  if (date.constant === '') return EMPTY;
  if (pattern === '%Y-%m-%d') return { ...date, number: undefined, isAnswer: false };
  const parts = (pattern.match(/%.|[^%]+|%/gs) ?? []).map((piece) => {
    if (/^%[HhMS3]$/.test(piece)) return timePart(piece[1]!, moment);
    return (piece.startsWith('%') ? own(DATE_PARTS, piece.slice(1))?.(date) : undefined) ?? constant(piece);
  });
  if (parts.length < 2) return parts[0] ?? EMPTY;
  const mayBeDate = /^(%Y|\d{4})-/.test(pattern);
  return pick(answered(date), call('concat', parts, 'text', { mayBeDate, isAnswered: true }));
}

/** Whole months, toward zero. A month after 31 January is the last of February. */
function monthsBetween(a: Fragment, b: Fragment): Fragment {
  const [from, to] = [dayOf(a), dayOf(b)];
  const gap = (name: 'year' | 'month' | 'day'): Fragment =>
    infix(numberOf(name, to), '-', numberOf(name, from));
  const months = infix(infix(gap('year'), '*', numeral(12)), '+', gap('month'));
  // Each day is less than a month, so it only decides whether the last one is whole.
  return truncate(infix(months, '+', infix(gap('day'), '/', numeral(31))));
}

function daysFrom(from: Fragment, to: Fragment): Fragment {
  return daysBetween(dayOf(from), dayOf(to));
}

function decimalDate(fragment: Fragment): Fragment {
  const value = single(fragment);
  return asNumber(isDay(value) || spellsNumber(value) || value.number ? value : asDate(value));
}

function decimalTime(fragment: Fragment): Fragment {
  const moment = single(fragment);
  if (moment.kind.endsWith('time')) return shareOfDay(moment);
  if (moment.kind === 'text') return shareOfDay({ ...moment, kind: 'time' });
  throw new Untranslatable('a form knows the day, but not the time of day');
}

function addToDate(date: Fragment, years = ZERO, months = ZERO, days = ZERO): Fragment {
  const start = dayOf(date);
  const [yearCount, monthCount, dayCount] = [years, months, days].map((count) =>
    count.constant === '' ? ZERO : call('sum', [asNumber(count)], 'number'),
  ) as [Fragment, Fragment, Fragment];
  if (![years, months].some((count) => Number(count.constant) !== 0))
    return call('addDays', [start, dayCount], 'date');
  const inMonths = (year: Fragment, month: Fragment): Fragment =>
    infix(infix(year, '*', numeral(12)), '+', month);
  const target = infix(
    inMonths(numberOf('year', start), numberOf('month', start)),
    '+',
    inMonths(yearCount, monthCount),
  );
  // The first of the month after the target, less a day, is the latest that the result can be.
  const firstOf = (count: Fragment): Fragment => {
    const year = call('floor', [infix(count, '/', numeral(12))], 'number');
    return call('date', [year, infix(call('mod', [count, numeral(12)], 'number'), '+', ONE), ONE], 'date');
  };
  const first = firstOf(infix(target, '-', ONE));
  const day = call('min', [numberOf('day', start), daysBetween(first, firstOf(target))], 'number');
  return call('addDays', [first, infix(infix(day, '-', ONE), '+', dayCount)], 'date');
}

export const DATE_FUNCTIONS: Functions = {
  today: [0, 0, () => TODAY],
  now: [0, 0, () => NOW],
  date: [1, 1, dayOf],
  'date-time': [1, 1, (value) => (value.kind === 'datetime' ? value : asDate(value))],
  'decimal-date-time': [1, 1, decimalDate],
  'decimal-time': [1, 1, decimalTime],
  'format-date': [2, 2, format],
  'format-date-time': [2, 2, format],
  'add-date': [1, 4, addToDate],
  'difference-in-months': [2, 2, monthsBetween],
  'cht:difference-in-months': [2, 2, monthsBetween],
  'cht:difference-in-years': [2, 2, (from, to) => truncate(infix(monthsBetween(from, to), '/', numeral(12)))],
  'cht:difference-in-weeks': [2, 2, (from, to) => truncate(infix(daysFrom(from, to), '/', numeral(7)))],
  'cht:difference-in-days': [2, 2, daysFrom],
};
