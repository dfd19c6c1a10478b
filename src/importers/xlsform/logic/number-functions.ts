/** XPath's arithmetic, which counts a date as its days since 1970. */
import { Untranslatable } from '../../expressions.ts';
import { numbersOf } from './comparisons.ts';
import type { Functions } from './context.ts';
import { asDate, asNumber, daysBetween, isDay } from './conversions.ts';
import { answered, call, infix, join, numeral, pick, ZERO, type Fragment } from './fragments.ts';

function shifted(plus: Fragment | undefined, operator: string, days: Fragment): Fragment {
  if (plus) return infix(plus, operator, days);
  if (operator === '+') return days;
  return days.constant ? numeral(-Number(days.constant)) : infix(ZERO, '-', days);
}

/** Keeps track of dates, so that `today() + 7` can become `addDays` and a difference `days`. */
function addition(operator: '+' | '-', a: Fragment, b: Fragment): Fragment {
  // Beside a date, a text may be another date as well as a number of days.
  const read = (side: Fragment, other: Fragment): Fragment => {
    const isOpen = operator === '-' && side.kind === 'text' && !side.values && !!asNumber(other).counts;
    return asNumber(isOpen ? { ...side, mayBeDate: true } : side);
  };
  const [left, right] = [read(a, b), read(b, a)];
  const [to, from] = [left.counts, right.counts];
  if (left.isClock && right.isClock) throw new Untranslatable('a form has no clock to time itself by');
  if (to && from && operator === '-') {
    const days = daysBetween(from.date, to.date);
    const ahead = to.plus ? infix(days, '+', to.plus) : days;
    return from.plus ? infix(ahead, '-', from.plus) : ahead;
  }
  if (from && !to && operator === '+') return addition('+', right, left);
  const counts = to && !from ? { date: to.date, plus: shifted(to.plus, operator, right) } : undefined;
  return { ...infix(left, operator, right), counts };
}

function whole(name: string, fragment: Fragment): Fragment {
  const value = asNumber(fragment);
  const { isUnsigned, isAnswered } = value;
  if (value.isWhole) return { ...value, isAnswer: false, isClock: false };
  return call(name, [value], 'number', { isWhole: true, isUnsigned, isAnswered, isClock: false });
}

/** Toward zero. */
export function truncate(fragment: Fragment): Fragment {
  return whole('trunc', fragment);
}

function round(fragment: Fragment, decimals = ZERO): Fragment {
  const [value, digits] = [asNumber(fragment), asNumber(decimals)];
  const { isUnsigned, isAnswered } = value;
  const places = Number(digits.constant);
  if (value.isWhole && places >= 0) return { ...value, isAnswer: false };
  return call('round', places === 0 ? [value] : [value, digits], 'number', {
    isUnsigned,
    isAnswered,
    isWhole: places <= 0,
  });
}

function remainder(a: Fragment, b: Fragment): Fragment {
  const [left, right] = [asNumber(a), asNumber(b)];
  return call('mod', [left, right], 'number', {
    isWhole: left.isWhole && right.isWhole,
    isUnsigned: left.isUnsigned,
  });
}

/** With an empty answer among single values, XPath has no result. */
function extreme(name: string, args: Fragment[]): Fragment {
  const values = args.map((arg) => (arg.each ? numbersOf(arg) : asNumber(arg)));
  const singles = values.filter((value) => !value.each);
  const result = pick(join('and', ...singles.map(answered)), call(name, values, 'number'));
  return args.every((arg) => isDay(arg.each?.item ?? arg)) ? asDate(result) : result;
}

function total(fragment: Fragment): Fragment {
  if (!fragment.each) return { ...asNumber(fragment), isAnswer: false };
  const { isWhole, isUnsigned } = asNumber(fragment.each.item);
  return call('sum', [numbersOf(fragment)], 'number', { isWhole, isUnsigned, isAnswered: true });
}

function same(name: string, ...args: Fragment[]): Fragment {
  return call(name, args.map(asNumber), 'number', { isUnsigned: name !== 'pow' });
}

export const NUMBER_FUNCTIONS: Functions = {
  '+': [2, 2, (a, b) => addition('+', a, b)],
  '-': [2, 2, (a, b) => addition('-', a, b)],
  '*': [2, 2, (a, b) => infix(asNumber(a), '*', asNumber(b))],
  div: [2, 2, (a, b) => infix(asNumber(a), '/', asNumber(b))],
  mod: [2, 2, remainder],
  number: [1, 1, (value) => ({ ...asNumber(value), isAnswer: false })],
  // Some forms give it a number of decimals, as if it were `round`.
  int: [1, 2, truncate],
  floor: [1, 1, (value) => whole('floor', value)],
  ceiling: [1, 1, (value) => whole('ceil', value)],
  round: [1, 2, round],
  abs: [1, 1, (value) => ({ ...same('abs', value), isWhole: asNumber(value).isWhole })],
  sqrt: [1, 1, (value) => same('sqrt', value)],
  pow: [2, 2, (base, power) => same('pow', base, power)],
  exp: [1, 1, (power) => same('pow', numeral(Math.E), power)],
  exp10: [1, 1, (power) => same('pow', numeral(10), power)],
  pi: [0, 0, () => numeral(Math.PI)],
  sum: [1, 1, total],
  min: [1, Infinity, (...args) => extreme('min', args)],
  max: [1, Infinity, (...args) => extreme('max', args)],
};
