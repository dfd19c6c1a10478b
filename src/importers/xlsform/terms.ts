/** Pieces of an Askwell expression, and the ways to join them that keep what XPath means. */
import { literal } from '../names.ts';
import { Untranslatable } from './xpath.ts';

export type Kind = 'text' | 'number' | 'boolean' | 'moment' | 'choices' | 'consent' | 'repeat' | 'list';

/** How tightly an expression binds. */
export const RANK = { or: 1, and: 2, not: 3, compare: 4, sum: 5, product: 6, atom: 7 };

const NEGATIONS: Record<string, string> = { '==': '!=', in: 'not in' };

export interface Term {
  code: string;
  kind: Kind;
  rank: number;
  /** The text of a literal. */
  constant?: string;
  /** All that a choice can hold. */
  values?: Set<string> | undefined;
  /** Text as a person types it, which a definition never takes for a number. */
  isTyped?: boolean;
  /** Known to have an answer, as `.` has in a constraint. */
  isAnswered?: boolean;
  /** A `${name}` itself. Unanswered, it is an empty text, whereas a sum that needs it equals nothing. */
  isAnswer?: boolean;
  /** A whole number, if it is answered. */
  isWhole?: boolean | undefined;
  /** A plainer way to write its negation. */
  opposite?: Term | undefined;
}

export const TRUE = atom('true', 'boolean');
export const FALSE = atom('false', 'boolean');

export function atom(code: string, kind: Kind): Term {
  return { code, kind, rank: RANK.atom };
}

export function constant(text: string, isNumber = false): Term {
  return {
    ...(isNumber ? atom(String(Number(text)), 'number') : atom(literal(text), 'text')),
    constant: text,
    isWhole: /^-?\d+$/.test(text),
  };
}

function within({ code, rank }: Term, needed: number): string {
  return rank < needed ? `(${code})` : code;
}

export function infix(left: Term, operator: string, right: Term, rank: number): Term {
  const code = `${within(left, rank === RANK.compare ? RANK.sum : rank)} ${operator} ${within(right, rank + 1)}`;
  if (rank !== RANK.compare)
    return { code, rank, kind: 'number', isWhole: operator !== '/' && left.isWhole && right.isWhole };
  const negation = NEGATIONS[operator];
  return { code, rank, kind: 'boolean', opposite: negation ? infix(left, negation, right, rank) : undefined };
}

export function not(term: Term): Term {
  if (term === TRUE || term === FALSE) return term === TRUE ? FALSE : TRUE;
  if (term.opposite) return term.opposite;
  // `not not x` is false where `x` is unknown, which only `answered` never is.
  const opposite = /^answered\([^()]*\)$/.test(term.code) ? term : undefined;
  return { code: `not ${within(term, RANK.atom)}`, kind: 'boolean', rank: RANK.not, opposite };
}

export function join(word: 'and' | 'or', ...terms: Term[]): Term {
  const [idle, decisive] = word === 'and' ? [TRUE, FALSE] : [FALSE, TRUE];
  if (terms.includes(decisive)) return decisive;
  const parts = terms.filter((term) => term !== idle);
  if (parts.length < 2) return parts[0] ?? idle;
  const rank = RANK[word];
  return { code: parts.map((part) => within(part, rank)).join(` ${word} `), kind: 'boolean', rank };
}

export function answered(term: Term): Term {
  if (term.constant !== undefined) return term.constant ? TRUE : FALSE;
  return term.isAnswered ? TRUE : atom(`answered(${term.code})`, 'boolean');
}

/** XPath takes any value as a condition. */
export function truth(term: Term): Term {
  if (term.kind === 'boolean') return term;
  if (term.kind !== 'number') return answered(term);
  if (!term.isAnswer && term.constant === undefined) {
    const zero = constant('0', true);
    return join('or', infix(term, '>', zero, RANK.compare), infix(term, '<', zero, RANK.compare));
  }
  return join('and', answered(term), not(equal(term, constant('0', true))));
}

export function asNumber(term: Term): Term {
  if (term.kind === 'boolean') return atom(`if(${term.code}, 1, 0)`, 'number');
  if (term.kind === 'moment') throw new Untranslatable('dates and times cannot be counted with');
  if (
    term.isTyped ||
    term.kind === 'choices' ||
    [...(term.values ?? [])].some((value) => isNaN(Number(value)))
  )
    throw new Untranslatable(`\`${term.code}\` is not a number`);
  return term.constant && isFinite(Number(term.constant)) ? constant(term.constant, true) : term;
}

function equalsConstant(term: Term, value: Term): Term {
  const text = value.constant!;
  if (!text) return not(answered(term));
  const matches = (other: string): boolean =>
    value.kind === 'number' && other ? Number(other) === Number(text) : other === text;
  if (term.constant !== undefined) return matches(term.constant) ? TRUE : FALSE;
  if (term.kind === 'consent') return text === 'OK' ? answered(term) : FALSE;
  if (term.kind === 'boolean' && /^(0|1|true|false)$/.test(text))
    return /1|true/.test(text) ? term : not(term);
  if (term.kind === 'choices') {
    const count = atom(`count(${term.code})`, 'number');
    const wanted = text.split(' ').map((each) => selected(term, constant(each)));
    return join('and', ...wanted, equal(count, constant(String(wanted.length), true)));
  }
  if (!term.values) return infix(term, '==', value, RANK.compare);
  const options =
    value.kind === 'number' ? [...term.values].filter(matches) : term.values.has(text) ? [text] : [];
  return join('or', ...options.map((option) => infix(term, '==', constant(option), RANK.compare)));
}

export function equal(left: Term, right: Term): Term {
  if (right.constant !== undefined && left.kind === 'number' && left.constant)
    return equalsConstant(right, left);
  if (right.constant !== undefined) return equalsConstant(left, right);
  if (left.constant !== undefined) return equalsConstant(right, left);
  if (left.kind === 'boolean' || right.kind === 'boolean') {
    const [a, b] = [truth(left), truth(right)];
    return join('or', join('and', a, b), join('and', not(a), not(b)));
  }
  // Arithmetic makes a number of a choice, which cannot be compared with one otherwise.
  const beside = (term: Term, other: Term): Term =>
    term.kind === 'text' && other.kind === 'number' ? infix(term, '+', constant('0', true), RANK.sum) : term;
  const same = infix(beside(left, right), '==', beside(right, left), RANK.compare);
  if (!left.isAnswer || !right.isAnswer) return same;
  // In XPath two empty answers are equal.
  return join('or', same, not(join('or', answered(left), answered(right))));
}

export function selected(list: Term, value: Term): Term {
  if (list.constant !== undefined) {
    return join('or', ...(list.constant.match(/\S+/g) ?? []).map((each) => equal(value, constant(each))));
  }
  const wanted = value.constant === undefined ? value : constant(value.constant.trim());
  if (list.kind !== 'choices')
    return join('and', answered(wanted), equal(list, { ...wanted, isAnswered: true }));
  if (wanted.constant !== undefined && list.values?.has(wanted.constant) === false) return FALSE;
  return infix(wanted, 'in', list, RANK.compare);
}
