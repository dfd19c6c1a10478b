/** XPath's number functions, spelt with the few that a definition has. */
import { asNumber, atom, constant, infix, RANK, type Term } from './terms.ts';
import { Untranslatable, type XPath } from './xpath.ts';

const ZERO = constant('0', true);

function pick(left: Term, operator: string, right: Term, then: Term, otherwise: Term): Term {
  const test = infix(left, operator, right, RANK.compare);
  return atom(`if(${test.code}, ${then.code}, ${otherwise.code})`, 'number');
}

function nearest({ code }: Term): Term {
  return atom(`round(${code})`, 'number');
}

/** Toward zero. Rounding takes halves away from zero, so a whole number must be left as it is. */
export function truncate(term: Term): Term {
  const exact = asNumber(term);
  if (exact.isWhole) return { ...exact, isAnswer: false };
  const half = pick(exact, '<', ZERO, constant('-0.5', true), constant('0.5', true));
  const inward = nearest(infix(exact, '-', half, RANK.sum));
  return { ...pick(nearest(exact), '==', exact, exact, inward), isWhole: true };
}

export function isMultiple(left: Term, right: Term): Term {
  const times = infix(asNumber(left), '/', asNumber(right), RANK.product);
  return infix(nearest(times), '==', times, RANK.compare);
}

export function remainder(left: Term, right: Term): Term {
  const [dividend, divisor] = [asNumber(left), asNumber(right)];
  const times = truncate(infix(dividend, '/', divisor, RANK.product));
  return infix(dividend, '-', infix(divisor, '*', times, RANK.product), RANK.sum);
}

export function absolute(term: Term): Term {
  const value = asNumber(term);
  return pick(value, '<', ZERO, infix(ZERO, '-', value, RANK.sum), value);
}

export function power(base: Term, exponent: Term): Term {
  if (!/^[1-4]$/.test(exponent.constant ?? ''))
    throw new Untranslatable('only the powers 1 to 4 have an equivalent');
  return Array<Term>(Number(exponent.constant))
    .fill(asNumber(base))
    .reduce((product, factor) => infix(product, '*', factor, RANK.product));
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
