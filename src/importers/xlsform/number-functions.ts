/** XPath's number functions, spelt with the few that a definition has. */
import { Untranslatable } from '../expressions.ts';
import { asNumber, atom, constant, infix, ZERO, type Fragment } from './fragments.ts';
import type { XPath } from './xpath.ts';

function pick(test: Fragment, then: Fragment, otherwise: Fragment): Fragment {
  return atom(`if(${test.code}, ${then.code}, ${otherwise.code})`, 'number');
}

function rounded({ code }: Fragment): Fragment {
  return atom(`round(${code})`, 'number');
}

/** Toward zero, by rounding a half less. That would be wrong for a whole number, which is left as it is. */
export function truncate(fragment: Fragment): Fragment {
  const exact = asNumber(fragment);
  if (exact.isWhole) return { ...exact, isAnswer: false };
  const half = pick(infix(exact, '<', ZERO), constant('-0.5', true), constant('0.5', true));
  const inward = rounded(infix(exact, '-', half));
  return { ...pick(infix(rounded(exact), '==', exact), exact, inward), isWhole: true };
}

export function isMultiple(left: Fragment, right: Fragment): Fragment {
  const times = infix(asNumber(left), '/', asNumber(right));
  return infix(rounded(times), '==', times);
}

export function remainder(left: Fragment, right: Fragment): Fragment {
  const [dividend, divisor] = [asNumber(left), asNumber(right)];
  const times = truncate(infix(dividend, '/', divisor));
  return infix(dividend, '-', infix(divisor, '*', times));
}

export function absolute(fragment: Fragment): Fragment {
  const value = asNumber(fragment);
  return pick(infix(value, '<', ZERO), infix(ZERO, '-', value), value);
}

export function power(base: Fragment, exponent: Fragment): Fragment {
  if (!/^[1-4]$/.test(exponent.constant ?? ''))
    throw new Untranslatable('only the powers 1 to 4 have an equivalent');
  return Array<Fragment>(Number(exponent.constant))
    .fill(asNumber(base))
    .reduce((product, factor) => infix(product, '*', factor));
}

/** The arguments of a call to `name`, or none. */
function argsOf(tree: XPath | undefined, name: string): XPath[] {
  return tree?.is === 'call' && tree.name === name ? tree.args : [];
}

/** The two dates of `int((on - born) div 365.25)`, which is how an XLSForm works out an age. */
export function datesOfAge(tree: XPath): [born: XPath, on: XPath] | undefined {
  const [days, year] = argsOf(argsOf(tree, 'int')[0], 'div');
  const [on, born] = argsOf(days, '-').map((date) => argsOf(date, 'decimal-date-time')[0] ?? date);
  return on && born && year?.is === 'literal' && /^365(\.2\d*)?$/.test(year.value) ? [born, on] : undefined;
}

/** The two numbers of `a mod b = 0`, which has a far shorter equivalent than `mod` itself. */
export function operandsOfMultiple(tree: XPath): XPath[] {
  const [left, right] = argsOf(tree, '=');
  return right?.is === 'literal' && right.value === '0' ? argsOf(left, 'mod') : [];
}
