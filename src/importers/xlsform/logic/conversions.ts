/** XPath turns any value into any kind as it runs. A definition must say so. */
import { isNumeral } from '../../../definition/expression/types.ts';
import { Untranslatable } from '../../expressions.ts';
import {
  answered,
  atom,
  call,
  constant,
  EMPTY,
  infix,
  join,
  known,
  numeral,
  ONE,
  pick,
  traitsOf,
  ZERO,
  type Fragment,
} from './fragments.ts';

const EPOCH = constant('1970-01-01');
const MINUTES_A_DAY = 24 * 60;

/** The build takes no literal that is not a number, so this is how to say NaN. */
const NO_NUMBER = atom("number('')", 'number');

export function isDay({ kind, constant: text = '' }: Fragment): boolean {
  return kind === 'date' || kind === 'datetime' || /^\d{4}-\d\d?-\d\d?$/.test(text);
}

/** Whether it is sure to spell a number, if it has an answer. */
export function spellsNumber({ kind, values }: Fragment): boolean {
  return kind === 'number' || (kind === 'text' && !!values && [...values].every(isNumeral));
}

/** The item of a list at a place, of which the first is 0. */
export function itemAt(list: Fragment, place: Fragment): Fragment {
  const item = list.each?.item ?? { kind: 'text', values: list.values };
  return call('at', [list, place], item.kind, { ...traitsOf(item), isAnswer: true });
}

/** Where one value is needed, XPath takes the first of several. */
export function single(fragment: Fragment): Fragment {
  return fragment.each ? single(itemAt(fragment, ZERO)) : fragment;
}

export function part(text: Fragment, from: number, to: number): Fragment {
  return call('substring', [text, numeral(from), numeral(to)], 'text', { isAnswered: text.isAnswered });
}

export function asText(value: Fragment): Fragment {
  const fragment = single(value);
  switch (fragment.kind) {
    case 'text':
      return fragment;
    case 'boolean':
      return pick(fragment, constant('true'), constant('false'));
    case 'consent':
      return pick(answered(fragment), constant('OK'));
    case 'choices':
      return call('join', [fragment, constant(' ')], 'text');
    case 'file':
      return atom(`${fragment.code}.name`, 'text');
    case 'location': {
      const [lat, lng] = ['lat', 'lng'].map((name) => atom(`${fragment.code}.${name}`, 'number'));
      return pick(answered(fragment), call('concat', [lat!, constant(' '), lng!], 'text'));
    }
    case 'repeat':
      throw new Untranslatable(`\`${fragment.code}\` is a repeat, and not a value`);
    default:
      if (fragment.constant !== undefined) return constant(fragment.code);
      return call('concat', [fragment], 'text', {
        isAnswered: fragment.isAnswered,
        mayBeDate: isDay(fragment),
      });
  }
}

/** For a function that spells numbers and dates by itself. */
export function asSpelt(fragment: Fragment): Fragment {
  const isSpelt = ['number', 'date', 'time', 'datetime'].includes(fragment.kind);
  return isSpelt && fragment.constant === undefined ? fragment : asText(fragment);
}

export function daysBetween(from: Fragment, to: Fragment): Fragment {
  return call('days', [from, to], 'number', { isWhole: true, isAnswered: from.isAnswered && to.isAnswered });
}

/** The share of the day that has passed at a time or a datetime. */
export function shareOfDay(moment: Fragment): Fragment {
  const start = moment.kind === 'time' ? 0 : 'yyyy-mm-ddT'.length;
  const [hours, minutes] = [start, start + 3].map((from) => asNumber(part(moment, from, from + 2)));
  return infix(infix(infix(hours!, '*', numeral(60)), '+', minutes!), '/', numeral(MINUTES_A_DAY));
}

export function asNumber(value: Fragment): Fragment {
  const fragment = single(value);
  const { kind, constant: text } = fragment;
  if (kind === 'number') return fragment;
  if (fragment.number) return fragment.number;
  if (kind === 'boolean') return pick(fragment, ONE, ZERO);
  if (kind === 'time') return shareOfDay(fragment);
  if (isDay(fragment)) {
    const date = asDate(fragment);
    const days = daysBetween(EPOCH, date);
    const plus = kind === 'datetime' ? shareOfDay(fragment) : undefined;
    return { ...(plus ? infix(days, '+', plus) : days), counts: { date, plus } };
  }
  if (text !== undefined) return isNumeral(text.trim()) ? constant(text.trim(), true) : NO_NUMBER;
  const number = call('number', [asText(fragment)], 'number');
  if (fragment.mayBeDate) {
    const date = asDate(fragment);
    return pick(answered(date), asNumber(date), number);
  }
  if (!spellsNumber(fragment)) return number;
  const numbers = [...fragment.values!].map(Number);
  return {
    ...number,
    isWhole: numbers.every(Number.isInteger),
    isUnsigned: numbers.every((each) => each >= 0),
  };
}

function dateOfNumber(number: Fragment): Fragment {
  const { date, plus } = number.counts ?? { date: EPOCH, plus: number };
  if (!plus) return date;
  return call('addDays', [date, plus], 'date', { number, isAnswered: number.isAnswered });
}

export function asDate(value: Fragment): Fragment {
  const fragment = single(value);
  const { kind, constant: text } = fragment;
  if (kind === 'date') return fragment;
  if (kind === 'datetime') return call('date', [fragment], 'date', { isAnswered: fragment.isAnswered });
  if (spellsNumber(fragment) || fragment.number) return dateOfNumber(asNumber(fragment));
  if (text === undefined) return call('date', [asText(fragment)], 'date');
  const [, ...parts] = /^(\d{4})-(\d\d?)-(\d\d?)(?:$|T)/.exec(text) ?? [];
  const day = parts.map((each) => each.padStart(2, '0')).join('-');
  if (isNaN(Date.parse(day)) || !new Date(day).toISOString().startsWith(day)) return EMPTY;
  return call('date', [constant(day)], 'date', { isAnswered: true });
}

/** XPath takes any value as a condition. */
export function truth(fragment: Fragment): Fragment {
  if (fragment.kind === 'boolean') return fragment;
  if (fragment.condition) return fragment.condition;
  if (fragment.kind !== 'number') return answered(fragment);
  if (fragment.constant !== undefined) return known(Number(fragment.constant) !== 0);
  const number = fragment.range ? call('number', [fragment], 'number') : fragment;
  return join('and', answered(fragment), infix(number, '!=', ZERO));
}
