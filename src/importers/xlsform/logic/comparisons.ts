/** `=`, `<` and `selected`, with XPath's conversions and its view of empty answers. */
import { isNumeral } from '../../../definition/expression/types.ts';
import { MIRRORED } from '../../expressions.ts';
import { asDate, asNumber, asText, isDay, single, spellsNumber, truth } from './conversions.ts';
import {
  answered,
  call,
  constant,
  FALSE,
  infix,
  join,
  known,
  listOf,
  not,
  numeral,
  type Fragment,
} from './fragments.ts';

export const ORDERS: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** What engines write for a calculation that has no result. */
export const NO_RESULT = /^(NaN|Invalid Date)$/;

function numberIn(text: string): number {
  return isNumeral(text.trim()) ? Number(text) : NaN;
}

/** Whether a text is one of those of its values that pass. */
export function whereValue(text: Fragment, passes: (value: string) => boolean): Fragment {
  if (text.constant !== undefined) return known(passes(text.constant));
  const values = [...text.values!].filter(passes).map((value) => constant(value));
  if (values.length === 0) return FALSE;
  return values.length === 1 ? infix(text, '==', values[0]!) : infix(text, 'in', listOf(values));
}

/** A number that the build will let `other` be compared with. */
function beside(other: Fragment, fragment: Fragment): Fragment {
  const { range } = fragment;
  const bound = Number(other.constant ?? range?.[0]);
  const fits = !range || (Number.isInteger(bound) && bound >= range[0] && bound <= range[1]);
  if (!fits) return call('number', [fragment], 'number');
  return spellsNumber(fragment) && other.constant && !fragment.constant ? fragment : asNumber(fragment);
}

/** As dates where both are whole days, which is shorter, and else as numbers. */
function measures(left: Fragment, right: Fragment): [Fragment, Fragment] {
  const sides = [left, right];
  if (left.kind === right.kind && left.kind.endsWith('time')) return [left, right];
  const isDated = (side: Fragment): boolean => isDay(side) || !!side.counts;
  const isWholeDay = (side: Fragment): boolean =>
    isDated(side) ? !!asNumber(side).isWhole : side.kind === 'text' && !side.values && !side.number;
  // A clock here knows only the day, so the other side must lose its time too.
  const isByDay = sides.some((side) => side.isClock) ? sides.every(isDated) : sides.every(isWholeDay);
  if (sides.some(isDated) && isByDay) return [asDate(left), asDate(right)];
  return [beside(right, left), beside(left, right)];
}

export function order(operator: string, left: Fragment, right: Fragment): Fragment {
  if (left.constant === '' || right.constant === '') return FALSE;
  if (left.constant !== undefined && right.constant === undefined && !isDay(left))
    return order(MIRRORED[operator]!, right, left);
  // A comparison with several values holds if it does for any.
  if (left.each && !right.each) {
    const extreme = call(operator.startsWith('<') ? 'min' : 'max', [numbersOf(left)], 'number');
    return order(operator, extreme, right);
  }
  const bound = right.constant;
  const isListed = left.kind === 'text' && left.values && !isDay(left) && !isDay(right);
  // A choice such as `dk` among numbers is neither more nor less than any.
  if (
    bound !== undefined &&
    (left.constant !== undefined || (isListed && !spellsNumber(left))) &&
    !isDay(left)
  )
    return whereValue(left, (value) => ORDERS[operator]!(numberIn(value), numberIn(bound)));
  if (bound !== undefined && left.kind === 'time' && /^\d\d:\d\d/.test(bound))
    return infix(left, operator, constant(bound.slice(0, 5)));
  const [a, b] = measures(single(left), single(right));
  return a.constant === '' || b.constant === '' ? FALSE : infix(a, operator, b);
}

/** A list from a repeat, as `sum` and its like can read it. */
export function numbersOf(list: Fragment): Fragment {
  const { item, map } = list.each!;
  if (item.each) return map(call('sum', [numbersOf(item)], 'number'));
  return spellsNumber(item) || item.kind === 'boolean' ? list : map(asNumber(item));
}

function equalsConstant(fragment: Fragment, value: Fragment): Fragment {
  const text = value.constant!;
  const isNumber = value.kind === 'number';
  if (!text) return not(answered(fragment));
  if (fragment.constant !== undefined || (fragment.kind === 'text' && fragment.values)) {
    const byNumber = isNumber || fragment.kind === 'number';
    return whereValue(fragment, (each) => (byNumber ? numberIn(each) === numberIn(text) : each === text));
  }
  if (fragment.kind === 'boolean') {
    // Once it is stored it is a text, which engines spell in two ways.
    if (fragment.isAnswer && !/^(0|1|true|false)$/.test(text)) return FALSE;
    const isTrue = fragment.isAnswer ? /1|true/.test(text) : truth(value) !== FALSE;
    return isTrue ? fragment : not(fragment);
  }
  if (fragment.kind === 'consent') return text === 'OK' ? answered(fragment) : FALSE;
  if (fragment.kind === 'choices') {
    const wanted = text.split(' ').map((each) => selected(fragment, constant(each)));
    return join('and', ...wanted, infix(call('count', [fragment], 'number'), '==', numeral(wanted.length)));
  }
  if (fragment.kind === 'number' || isDay(fragment)) {
    if (NO_RESULT.test(text)) return not(answered(fragment));
    if (!isDay(value) && isNaN(numberIn(text))) return FALSE;
  } else if (!isNumber) return infix(asText(fragment), '==', value);
  const [a, b] = measures(fragment, value);
  return b.constant === '' ? FALSE : infix(a, '==', b);
}

/** `=` with several values holds if it does for any. */
function equalsAny({ each }: Fragment, value: Fragment): Fragment {
  const { item, map } = each!;
  if (value.constant !== undefined)
    return infix(call('sum', [map(equal(item, value))], 'number'), '>', numeral(0));
  return item.kind === 'number' || value.kind === 'number'
    ? infix(asNumber(value), 'in', map(asNumber(item)))
    : infix(asText(value), 'in', map(asText(item)));
}

export function equal(left: Fragment, right: Fragment): Fragment {
  if (left.each) return equalsAny(left, single(right));
  if (right.each) return equalsAny(right, left);
  if (right.constant !== undefined) return equalsConstant(left, right);
  if (left.constant !== undefined) return equalsConstant(right, left);
  const sides = [left, right];
  if (sides.some(({ kind }) => kind === 'boolean')) {
    const [a, b] = [truth(left), truth(right)];
    return join('or', join('and', a, b), join('and', not(a), not(b)));
  }
  const isMeasured = sides.some((side) => side.kind === 'number' || isDay(side));
  const [a, b] = isMeasured ? measures(left, right) : [asText(left), asText(right)];
  const same = infix(a, '==', b);
  if (isMeasured && !(left.isAnswer && right.isAnswer)) return same;
  // In XPath two empty texts are equal.
  return join('or', same, not(join('or', answered(left), answered(right))));
}

export function selected(choices: Fragment, value: Fragment): Fragment {
  const list = single(choices);
  const wanted = value.constant === undefined ? asText(value) : constant(value.constant.trim());
  const text = wanted.constant;
  if (text === '') return FALSE;
  if (list.constant !== undefined)
    return join('or', ...(list.constant.match(/\S+/g) ?? []).map((each) => equal(wanted, constant(each))));
  if (list.kind === 'choices')
    return text !== undefined && list.values?.has(text) === false ? FALSE : infix(wanted, 'in', list);
  if (list.kind === 'text' && list.values && text !== undefined)
    return whereValue(list, (each) => ` ${each} `.includes(` ${text} `));
  const isOneWord =
    list.kind !== 'text' || (list.values && ![...list.values].some((each) => /\s/.test(each)));
  if (isOneWord) return join('and', answered(wanted), equal(list, { ...wanted, isAnswered: true }));
  const space = constant(' ');
  const spaced = (inner: Fragment): Fragment =>
    inner.constant === undefined ? call('concat', [space, inner, space], 'text') : constant(` ${text!} `);
  return join('and', answered(wanted), call('contains', [spaced(list), spaced(wanted)], 'boolean'));
}
