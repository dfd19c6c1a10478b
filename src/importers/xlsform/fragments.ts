/** Pieces of an Askwell expression, and the ways to join them that keep what XPath means. */
import { own } from '../../engine/submission.ts';
import { literal, Untranslatable } from '../expressions.ts';

export type XPathType = 'text' | 'number' | 'boolean' | 'moment' | 'choices' | 'consent' | 'repeat' | 'list';

/** How tightly an expression binds. */
const RANK = { or: 1, and: 2, not: 3, compare: 4, sum: 5, product: 6, atom: 7 };

const ARITHMETIC = { '+': RANK.sum, '-': RANK.sum, '*': RANK.product, '/': RANK.product };
const NEGATIONS: Record<string, string> = { '==': '!=', in: 'not in' };

export interface Fragment {
  code: string;
  kind: XPathType;
  rank: number;
  /** The text of a literal. */
  constant?: string;
  /** All that a choice can hold. */
  values?: Set<string> | undefined;
  /** Text as a person types it, which a definition never takes for a number. */
  isTyped?: boolean;
  /** Known to have an answer, as `.` has in a constraint. */
  isAnswered?: boolean;
  /** A bare `${name}`. With no answer XPath reads it as an empty text, whereas arithmetic on it gives NaN. */
  isAnswer?: boolean;
  /** A whole number, if it is answered. */
  isWhole?: boolean | undefined;
  /** A plainer way to write its negation. */
  opposite?: Fragment | undefined;
}

export const TRUE = atom('true', 'boolean');
export const FALSE = atom('false', 'boolean');
export const ZERO = constant('0', true);

export function atom(code: string, kind: XPathType): Fragment {
  return { code, kind, rank: RANK.atom };
}

export function constant(text: string, isNumber = false): Fragment {
  return {
    ...(isNumber ? atom(String(Number(text)), 'number') : atom(literal(text), 'text')),
    constant: text,
    isWhole: /^-?\d+$/.test(text),
  };
}

function bracketedBelow({ code, rank }: Fragment, needed: number): string {
  return rank < needed ? `(${code})` : code;
}

/** Arithmetic, or a comparison. */
export function infix(left: Fragment, operator: string, right: Fragment): Fragment {
  const rank = own(ARITHMETIC, operator) ?? RANK.compare;
  const code = `${bracketedBelow(left, Math.max(rank, RANK.sum))} ${operator} ${bracketedBelow(right, rank + 1)}`;
  if (rank !== RANK.compare)
    return { code, rank, kind: 'number', isWhole: operator !== '/' && left.isWhole && right.isWhole };
  const negation = NEGATIONS[operator];
  return { code, rank, kind: 'boolean', opposite: negation ? infix(left, negation, right) : undefined };
}

export function not(fragment: Fragment): Fragment {
  if (fragment === TRUE || fragment === FALSE) return fragment === TRUE ? FALSE : TRUE;
  if (fragment.opposite) return fragment.opposite;
  // `not not x` is false where `x` is unknown, which only `answered` never is.
  const opposite = /^answered\([^()]*\)$/.test(fragment.code) ? fragment : undefined;
  return { code: `not ${bracketedBelow(fragment, RANK.atom)}`, kind: 'boolean', rank: RANK.not, opposite };
}

export function join(word: 'and' | 'or', ...fragments: Fragment[]): Fragment {
  const [neutral, decisive] = word === 'and' ? [TRUE, FALSE] : [FALSE, TRUE];
  if (fragments.includes(decisive)) return decisive;
  const parts = fragments.filter((fragment) => fragment !== neutral);
  if (parts.length < 2) return parts[0] ?? neutral;
  const rank = RANK[word];
  return { code: parts.map((part) => bracketedBelow(part, rank)).join(` ${word} `), kind: 'boolean', rank };
}

export function answered(fragment: Fragment): Fragment {
  if (fragment.constant !== undefined) return fragment.constant ? TRUE : FALSE;
  return fragment.isAnswered ? TRUE : atom(`answered(${fragment.code})`, 'boolean');
}

/** XPath takes any value as a condition. */
export function truth(fragment: Fragment): Fragment {
  if (fragment.kind === 'boolean') return fragment;
  if (fragment.kind !== 'number') return answered(fragment);
  if (!fragment.isAnswer && fragment.constant === undefined)
    return join('or', infix(fragment, '>', ZERO), infix(fragment, '<', ZERO));
  return join('and', answered(fragment), not(equal(fragment, ZERO)));
}

export function hasWordAmongValues({ values = new Set() }: Fragment): boolean {
  return [...values].some((value) => isNaN(Number(value)));
}

export function asNumber(fragment: Fragment): Fragment {
  if (fragment.kind === 'boolean') return atom(`if(${fragment.code}, 1, 0)`, 'number');
  if (fragment.kind === 'moment') throw new Untranslatable('dates and times cannot be counted with');
  if (fragment.isTyped || fragment.kind === 'choices' || hasWordAmongValues(fragment))
    throw new Untranslatable(`\`${fragment.code}\` is not a number`);
  const text = fragment.constant;
  return text && isFinite(Number(text)) ? constant(text, true) : fragment;
}

function equalsConstant(fragment: Fragment, value: Fragment): Fragment {
  const text = value.constant!;
  if (!text) return not(answered(fragment));
  const matches = (other: string): boolean =>
    value.kind === 'number' && other ? Number(other) === Number(text) : other === text;
  if (fragment.constant !== undefined) return matches(fragment.constant) ? TRUE : FALSE;
  if (fragment.kind === 'consent') return text === 'OK' ? answered(fragment) : FALSE;
  if (fragment.kind === 'boolean' && /^(0|1|true|false)$/.test(text))
    return /1|true/.test(text) ? fragment : not(fragment);
  if (fragment.kind === 'choices') {
    const count = atom(`count(${fragment.code})`, 'number');
    const wanted = text.split(' ').map((each) => selected(fragment, constant(each)));
    return join('and', ...wanted, equal(count, constant(String(wanted.length), true)));
  }
  if (!fragment.values) return infix(fragment, '==', value);
  if (value.kind !== 'number')
    return fragment.values.has(text) ? infix(fragment, '==', constant(text)) : FALSE;
  const options = [...fragment.values].filter(matches);
  return join('or', ...options.map((option) => infix(fragment, '==', constant(option))));
}

export function equal(left: Fragment, right: Fragment): Fragment {
  if (right.constant !== undefined && left.kind === 'number' && left.constant)
    return equalsConstant(right, left);
  if (right.constant !== undefined) return equalsConstant(left, right);
  if (left.constant !== undefined) return equalsConstant(right, left);
  if (left.kind === 'boolean' || right.kind === 'boolean') {
    const [a, b] = [truth(left), truth(right)];
    return join('or', join('and', a, b), join('and', not(a), not(b)));
  }
  // Arithmetic makes a number of a choice, which cannot be compared with one otherwise.
  const beside = (fragment: Fragment, other: Fragment): Fragment =>
    fragment.kind === 'text' && other.kind === 'number' ? infix(fragment, '+', ZERO) : fragment;
  const same = infix(beside(left, right), '==', beside(right, left));
  if (!left.isAnswer || !right.isAnswer) return same;
  // In XPath two empty answers are equal.
  return join('or', same, not(join('or', answered(left), answered(right))));
}

export function selected(list: Fragment, value: Fragment): Fragment {
  if (list.constant !== undefined) {
    return join('or', ...(list.constant.match(/\S+/g) ?? []).map((each) => equal(value, constant(each))));
  }
  const wanted = value.constant === undefined ? value : constant(value.constant.trim());
  if (list.kind !== 'choices')
    return join('and', answered(wanted), equal(list, { ...wanted, isAnswered: true }));
  if (wanted.constant !== undefined && list.values?.has(wanted.constant) === false) return FALSE;
  return infix(wanted, 'in', list);
}
