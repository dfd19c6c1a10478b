/** XPath's number functions, spelt with the few that a definition has. */
import { asNumber, atom, constant, infix, RANK, type Term } from './terms.ts';
import { Untranslatable, type XPath } from './xpath.ts';

const ZERO = constant('0', true);

function pick(left: Term, operator: string, right: Term, then: Term, otherwise: Term): Term {
  const test = infix(left, operator, right, RANK.compare);
  return atom(`if(${test.code}, ${then.code}, ${otherwise.code})`, 'number');
}

/** Toward zero: the nearest whole number, less one step where that lies further out. */
export function truncate(term: Term): Term {
  const exact = asNumber(term);
  const near = atom(`round(${exact.code})`, 'number');
  const step = (operator: string): Term => infix(near, operator, constant('1', true), RANK.sum);
  const [down, up] = [pick(near, '>', exact, step('-'), near), pick(near, '<', exact, step('+'), near)];
  return pick(exact, '<', ZERO, up, down);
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
