/** SurveyJS's functions of dates, with what each gives for a missing one. */
import { Untranslatable } from '../expressions.ts';
import { behaviour } from '../imported.ts';
import type { Translation } from './arithmetic.ts';
import { asDate, asNumber, numberOperand, orZero } from './conversions.ts';
import { enclosed, isMissing, MISSING, type Operand, type Translated, type Warn } from './operands.ts';

const TODAY: Operand = { code: 'today()', kind: 'date', isCertain: true };
const A_SUNDAY = "'1900-01-07'";

function unitOf(given: Translated | undefined, fallback: string): string {
  if (given && 'code' in given) throw new Untranslatable('its unit depends on an answer');
  return given?.constant ? String(given.constant) : fallback;
}

function monthsBetween(from: string, to: string): string {
  const calendarMonths = `(year(${to}) - year(${from})) * 12 + month(${to}) - month(${from})`;
  return `${calendarMonths} - if(day(${to}) < day(${from}), 1, 0)`;
}

function minuteOfDay({ code, kind }: Operand): string {
  if (kind === 'date') return '0';
  return `(number(substring(${code}, 11, 13)) * 60 + number(substring(${code}, 14, 16)))`;
}

function span(from: Operand, to: Operand, unit: string): Operand {
  const days = `days(${from.code}, ${to.code})`;
  const minutes = `abs(${days} * 1440 + ${minuteOfDay(to)} - ${minuteOfDay(from)})`;
  const months = monthsBetween(from.code, to.code);
  const codes = new Map([
    ['days', `abs(${days})`],
    ['months', months],
    ['hours', `ceil(${minutes} / 60)`],
    ['minutes', minutes],
    ['seconds', `${minutes} * 60`],
  ]);
  const isCertain = from.isCertain && to.isCertain;
  if (codes.has(unit)) return numberOperand(codes.get(unit)!, isCertain);
  // Years that run backwards are cut towards zero in SurveyJS, and `age` rounds them down.
  const age = to === TODAY ? `age(${from.code})` : `age(${from.code}, ${to.code})`;
  const code = `if(${days} < 0, ceil((${months}) / 12), ${age})`;
  return { ...numberOperand(code, isCertain), ifPositive: age };
}

/** The 31st of a shorter month runs over into the next, as in JavaScript. */
function addMonths(date: string, months: string): string {
  const total = `year(${date}) * 12 + month(${date}) - 1 + ${months}`;
  return `addDays(date(floor((${total}) / 12), mod(${total}, 12) + 1, 1), day(${date}) - 1)`;
}

const dateAdd: Translation = ([given = MISSING, count = MISSING, unitGiven], warn) => {
  if (isMissing(given) || isMissing(count)) return MISSING;
  const date = asDate(given, warn);
  const amount = enclosed(asNumber(count).code);
  const unit = unitOf(unitGiven, 'days');
  if (unit !== 'days' && (date.kind !== 'date' || (unit !== 'months' && unit !== 'years')))
    throw new Untranslatable(`adding ${unit} to this has no equivalent`);
  const code =
    unit === 'days'
      ? `addDays(${date.code}, ${amount})`
      : addMonths(date.code, unit === 'years' ? `${amount} * 12` : amount);
  // Adding nothing gives no date in SurveyJS.
  if ('constant' in count) return count.constant ? { code, kind: date.kind } : MISSING;
  return { code: `if(sum(${amount}) != 0, ${code})`, kind: date.kind };
};

/** These take today's date in place of a missing one. */
function partOfDate(write: (date: string) => string): Translation {
  return ([given = MISSING], warn) => {
    const date = isMissing(given) ? TODAY : asDate(given, warn);
    const day = date.kind === 'date' ? date.code : `date(${date.code})`;
    return numberOperand(write(date.isCertain ? day : `if(answered(${day}), ${day}, today())`), true);
  };
}

function between(values: Translated[], unit: string, warn: Warn): Translated {
  const [from = MISSING, to = MISSING] = values;
  if (isMissing(from) || isMissing(to)) return MISSING;
  if (['hours', 'minutes', 'seconds'].includes(unit))
    warn(behaviour('a span of time no longer allows for a change of the clocks'));
  return span(asDate(from, warn), asDate(to, warn), unit);
}

export const DATE_FUNCTIONS: Record<string, Translation> = {
  'today()'([offset = MISSING]) {
    if (isMissing(offset)) return TODAY;
    const { code, isCertain } = asNumber(offset);
    return { code: `addDays(today(), ${code})`, kind: 'date', isCertain };
  },
  'currentDate()'(_values, warn) {
    warn(behaviour('`currentDate()` is now today, with no time of day'));
    return TODAY;
  },
  'currentYear()': () => numberOperand('year(today())', true),
  'getDate()': ([given = MISSING], warn) => (isMissing(given) ? MISSING : asDate(given, warn)),
  'getYear()': ([given = MISSING], warn) =>
    isMissing(given) ? MISSING : numberOperand(`year(${asDate(given, warn).code})`),
  'year()': partOfDate((date) => `year(${date})`),
  'month()': partOfDate((date) => `month(${date})`),
  'day()': partOfDate((date) => `day(${date})`),
  'weekday()': partOfDate((date) => `mod(mod(days(${A_SUNDAY}, ${date}), 7) + 7, 7)`),
  'age()'([born = MISSING, unitGiven], warn) {
    const unit = unitOf(unitGiven, 'years');
    // SurveyJS counts the days to a second date that it has not been given.
    if (unit === 'days') return isMissing(born) ? MISSING : { constant: 0 };
    return between([born, TODAY], unit === 'months' ? unit : 'years', warn);
  },
  'dateDiff()': (values, warn) => between(values, unitOf(values[2], 'days'), warn),
  'diffDays()'(values, warn) {
    const days = values.length === 2 ? between(values, 'days', warn) : MISSING;
    return 'code' in days ? numberOperand(orZero(days), true) : { constant: 0 };
  },
  'dateAdd()': dateAdd,
};
