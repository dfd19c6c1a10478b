/** Pieces of an Askwell expression, with what is known of their values, and the ways to join them. */
import { LIMITS } from '../../../engine/limits.ts';
import { own } from '../../../engine/submission.ts';
import { literal } from '../../expressions.ts';
import { TooLarge } from './failures.ts';

export type XPathType =
  | 'text'
  | 'number'
  | 'boolean'
  | 'date'
  | 'time'
  | 'datetime'
  | 'choices'
  | 'consent'
  | 'location'
  | 'file'
  | 'repeat'
  | 'list';

/** How tightly an expression binds. */
const RANK = { or: 1, and: 2, not: 3, compare: 4, sum: 5, product: 6, atom: 7 };

const ARITHMETIC = { '+': RANK.sum, '-': RANK.sum, '*': RANK.product, '/': RANK.product };
const NEGATIONS: Record<string, string> = { '==': '!=', in: 'not in' };

/** What still holds of a value once a calculated field has stored it. */
export interface Traits {
  kind: XPathType;
  /** All that a text can be, or that a list of choices can hold. */
  values?: Set<string> | undefined;
  isWhole?: boolean | undefined;
  isUnsigned?: boolean | undefined;
  /** Text that may spell a date as well as a number. */
  mayBeDate?: boolean | undefined;
  /** The ends of a scale, past which the build refuses a comparison. */
  range?: [number, number] | undefined;
  /** It stands for `now()`, but knows only the day. */
  isClock?: boolean | undefined;
}

export interface Fragment extends Traits {
  code: string;
  rank: number;
  /** The text of a literal. */
  constant?: string;
  /** Known to have an answer, as `.` has in a constraint. */
  isAnswered?: boolean | undefined;
  /** A bare `${name}`. With no answer XPath reads it as an empty text, whereas arithmetic on it gives NaN. */
  isAnswer?: boolean;
  /** Where it has no answer here, XPath has the number NaN. */
  mayBeNaN?: boolean | undefined;
  /** A plainer way to write its negation. */
  opposite?: Fragment | undefined;
  /** What it is as a number or as a condition, where converting its code would lose something. */
  number?: Fragment | undefined;
  condition?: Fragment | undefined;
  /** Of a number that is a date as XPath counts it, in days since 1970. */
  counts?: { date: Fragment; plus?: Fragment | undefined } | undefined;
  /** Of a list from a repeat: one item as its instance names it, and the list of something made from each. */
  each?: { item: Fragment; map: (value: Fragment) => Fragment; isFiltered?: boolean };
}

export const TRUE: Fragment = { ...atom('true', 'boolean'), isAnswered: true };
export const FALSE: Fragment = { ...TRUE, code: 'false' };
export const EMPTY = constant('');
export const ZERO = numeral(0);
export const ONE = numeral(1);

/** What holds of every count. */
export const COUNT = { isWhole: true, isUnsigned: true, isAnswered: true };

export function traitsOf(traits: Traits): Traits {
  const { kind, values, isWhole, isUnsigned, mayBeDate, range, isClock } = traits;
  return { kind, values, isWhole, isUnsigned, mayBeDate, range, isClock };
}

/** Some translations repeat an argument, so nested ones multiply. */
function bounded(code: string): string {
  if (code.length > LIMITS.expressionLength) throw new TooLarge('its equivalent is too long');
  return code;
}

export function atom(code: string, kind: XPathType): Fragment {
  return { code, kind, rank: RANK.atom };
}

export function call(name: string, args: Fragment[], kind: XPathType, more?: Partial<Fragment>): Fragment {
  const code = bounded(`${name}(${args.map((arg) => arg.code).join(', ')})`);
  return { ...atom(code, kind), isClock: args.some((arg) => arg.isClock), ...more };
}

export function listOf(items: Fragment[]): Fragment {
  return atom(bounded(`[${items.map((item) => item.code).join(', ')}]`), 'list');
}

export function constant(text: string, isNumber = false): Fragment {
  return {
    ...(isNumber ? atom(String(Number(text)), 'number') : atom(literal(text), 'text')),
    constant: text,
    values: isNumber ? undefined : new Set([text]),
    isAnswered: text !== '',
    isWhole: /^-?\d+$/.test(text),
    isUnsigned: Number(text) >= 0,
  };
}

export function numeral(value: number): Fragment {
  return constant(String(value), true);
}

function bracketedBelow({ code, rank }: Fragment, needed: number): string {
  return rank < needed ? `(${code})` : code;
}

/** Arithmetic, or a comparison. */
export function infix(left: Fragment, operator: string, right: Fragment): Fragment {
  const rank = own(ARITHMETIC, operator) ?? RANK.compare;
  const code = bounded(
    `${bracketedBelow(left, Math.max(rank, RANK.sum))} ${operator} ${bracketedBelow(right, rank + 1)}`,
  );
  if (rank === RANK.compare) {
    const negation = NEGATIONS[operator];
    return { code, rank, kind: 'boolean', opposite: negation ? infix(left, negation, right) : undefined };
  }
  return {
    code,
    rank,
    kind: 'number',
    isWhole: operator !== '/' && left.isWhole && right.isWhole,
    isUnsigned: operator !== '-' && left.isUnsigned && right.isUnsigned,
    isAnswered: left.isAnswered && right.isAnswered && (operator !== '/' || !!Number(right.constant)),
    isClock: [left, right].some((side) => side.isClock),
  };
}

export function not(fragment: Fragment): Fragment {
  if (fragment === TRUE || fragment === FALSE) return fragment === TRUE ? FALSE : TRUE;
  if (fragment.opposite) return fragment.opposite;
  // `not not x` is false where `x` is unknown, which only `answered` never is.
  const opposite = /^answered\([^()]*\)$/.test(fragment.code) ? fragment : undefined;
  const code = `not ${bracketedBelow(fragment, RANK.atom)}`;
  return { code, kind: 'boolean', rank: RANK.not, opposite, isAnswered: true };
}

export function join(word: 'and' | 'or', ...fragments: Fragment[]): Fragment {
  const [neutral, decisive] = word === 'and' ? [TRUE, FALSE] : [FALSE, TRUE];
  if (fragments.includes(decisive)) return decisive;
  const parts = fragments.filter((fragment) => fragment !== neutral);
  if (parts.length < 2) return parts[0] ?? neutral;
  const rank = RANK[word];
  const code = bounded(parts.map((part) => bracketedBelow(part, rank)).join(` ${word} `));
  return { code, kind: 'boolean', rank };
}

export function answered(fragment: Fragment): Fragment {
  if (fragment.constant === '') return FALSE;
  if (fragment.isAnswered) return TRUE;
  return call('answered', [fragment], 'boolean', { isAnswered: true });
}

export function known(isTrue: boolean): Fragment {
  return isTrue ? TRUE : FALSE;
}

/** `if`, over results that are of one kind already. */
export function pick(test: Fragment, then: Fragment, otherwise?: Fragment): Fragment {
  if (test === TRUE || test === FALSE) return test === TRUE ? then : (otherwise ?? EMPTY);
  const results = otherwise ? [then, otherwise] : [then];
  const hasValues = results.every(({ values }) => values);
  return call('if', [test, ...results], then.kind, {
    values: hasValues ? new Set(results.flatMap(({ values }) => [...values!])) : undefined,
    isWhole: results.every((result) => result.isWhole),
    isUnsigned: results.every((result) => result.isUnsigned),
    isAnswered: then.isAnswered && otherwise?.isAnswered,
    mayBeDate: results.some((result) => result.mayBeDate),
    mayBeNaN: results.some((result) => result.mayBeNaN),
  });
}
