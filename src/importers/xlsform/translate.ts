/** Turns parsed XPath into an Askwell expression with the same meaning, or throws `Untranslatable`. */
import { LIMITS } from '../../engine/limits.ts';
import { own } from '../../engine/submission.ts';
import { literal } from '../names.ts';
import {
  absolute,
  datesOfAge,
  isMultiple,
  operandsOfMultiple,
  power,
  remainder,
  truncate,
} from './numbers.ts';
import {
  answered,
  asNumber,
  atom,
  constant,
  equal,
  FALSE,
  infix,
  join,
  not,
  RANK,
  selected,
  TRUE,
  truth,
  type Term,
} from './terms.ts';
import { Untranslatable, type XPath } from './xpath.ts';

export interface Names {
  answer: (name: string) => Term;
  self?: Term;
  column?: (name: string) => Term;
  /** Hears of a translation whose meaning is close, but not the same. */
  differs: (how: string) => void;
}

type Translation = (...args: Term[]) => Term;

const ORDERS: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

function isMixedChoice({ kind, values }: Term): boolean {
  return kind === 'text' && [...(values ?? [])].some((value) => isNaN(Number(value)));
}

function oneOf(choice: Term, values: string[]): Term {
  if (values.length < 2) return join('or', ...values.map((value) => equal(choice, constant(value))));
  return infix(choice, 'in', atom(`[${values.map(literal).join(', ')}]`, 'list'), RANK.compare);
}

function order(operator: string): Translation {
  return (left, right) => {
    if (left.constant === '' || right.constant === '') return FALSE;
    if (left.constant && right.constant) {
      return ORDERS[operator]!(Number(left.constant), Number(right.constant)) ? TRUE : FALSE;
    }
    if (left.kind === 'moment' || right.kind === 'moment') return infix(left, operator, right, RANK.compare);
    // A choice such as `dk` among numbers is neither more nor less than any.
    const choice = [left, right].find(isMixedChoice);
    if (choice && (left.constant ?? right.constant)) {
      const at = (side: Term, value: string): number => Number(side.constant ?? value);
      const passing = [...choice.values!].filter((value) =>
        ORDERS[operator]!(at(left, value), at(right, value)),
      );
      return oneOf(choice, passing);
    }
    return infix(asNumber(left), operator, asNumber(right), RANK.compare);
  };
}

function arithmetic(operator: string, rank: number): Translation {
  return (left, right) => infix(asNumber(left), operator, asNumber(right), rank);
}

/** Both results of an `if` must be of one type, so a number beside a word is quoted. */
function asText(term: Term): Term {
  if (term.kind !== 'number') return term;
  if (term.constant === undefined) throw new Untranslatable('it gives now a number, now a text');
  return constant(term.code);
}

function choose(test: Term, then: Term, otherwise: Term): Term {
  if (then.constant === '' && otherwise.constant !== '') return choose(not(truth(test)), otherwise, then);
  const branches = otherwise.constant === '' ? [then] : [then, otherwise];
  const isWord = (branch: Term): boolean =>
    isMixedChoice(branch) || !!branch.isTyped || isNaN(Number(branch.constant ?? 0));
  // Authors often quote a score, and add it up later.
  const isNumber =
    (branches.some(({ kind }) => kind === 'number') && !branches.some(isWord)) ||
    branches.every((branch) => String(Number(branch.constant)) === branch.constant);
  const results = branches.map(isNumber ? asNumber : asText);
  const args = [truth(test), ...results].map(({ code }) => code);
  return atom(`if(${args.join(', ')})`, isNumber ? 'number' : results[0]!.kind);
}

function count(term: Term, kind: Term['kind']): Term {
  if (term.kind !== kind) throw new Untranslatable(`\`${term.code}\` cannot be counted in this way`);
  return atom(`count(${term.code})`, 'number');
}

function date(term: Term): Term {
  if (term.kind === 'moment' || /^\d{4}-\d\d-\d\d$/.test(term.constant ?? ''))
    return { ...term, kind: 'moment' };
  throw new Untranslatable('only a date or a text such as 2027-03-01 can be made a date');
}

/** A choice holds only its list's values, so a search of it is a test for some of them. */
function search(method: 'includes' | 'startsWith' | 'endsWith'): Translation {
  return (term, { constant: part }) => {
    if (term.constant !== undefined && part !== undefined) return term.constant[method](part) ? TRUE : FALSE;
    if (!term.values || !part || part.includes(' ') || (term.kind === 'choices' && method !== 'includes'))
      throw new Untranslatable('only a choice can be searched, and for a fixed text');
    const values = [...term.values].filter((value) => value[method](part));
    return join('or', ...values.map((value) => selected(term, constant(value))));
  };
}

function text(term: Term): Term {
  if (term.kind === 'text' || term.kind === 'choices') return term;
  throw new Untranslatable(`\`${term.code}\` cannot be made a text`);
}

/** By name and number of arguments. */
const CALLS: Record<string, Translation> = {
  'or/2': (a, b) => join('or', truth(a), truth(b)),
  'and/2': (a, b) => join('and', truth(a), truth(b)),
  '=/2': equal,
  '!=/2': (a, b) => not(equal(a, b)),
  ...Object.fromEntries(Object.keys(ORDERS).map((operator) => [`${operator}/2`, order(operator)])),
  '+/2': arithmetic('+', RANK.sum),
  '-/2': arithmetic('-', RANK.sum),
  '*/2': arithmetic('*', RANK.product),
  'div/2': arithmetic('/', RANK.product),
  'mod/2': remainder,
  'int/1': truncate,
  'abs/1': absolute,
  'pow/2': power,
  'string/1': text,
  'true/0': () => TRUE,
  'false/0': () => FALSE,
  'not/1': (term) => not(truth(term)),
  'boolean/1': truth,
  'number/1': asNumber,
  'date/1': date,
  'today/0': () => ({ ...atom('today()', 'moment'), isAnswered: true }),
  'selected/2': selected,
  'contains/2': search('includes'),
  'starts-with/2': search('startsWith'),
  'ends-with/2': search('endsWith'),
  'count-selected/1': (term) =>
    term.kind === 'text' && term.values ? asNumber(answered(term)) : count(term, 'choices'),
  'count/1': (term) => count(term, 'repeat'),
  'sum/1': (term) => atom(`sum(${term.code})`, 'number'),
  'round/1': (term) => atom(`round(${asNumber(term).code})`, 'number'),
  'round/2': (term, digits) => atom(`round(${asNumber(term).code}, ${asNumber(digits).code})`, 'number'),
  'if/3': choose,
  'coalesce/2': (first, second) => choose(answered(first), first, second),
};

/** Some translations repeat an argument, so nested ones multiply. */
function bounded(term: Term): Term {
  if (term.code.length > LIMITS.expressionLength) throw new Untranslatable('its equivalent is too long');
  return term;
}

/** A length has no equivalent, but most only ask whether there is an answer. */
function lengthTest(operator: string, [length, bound]: XPath[], names: Names): Term | undefined {
  if (length?.is !== 'call' || length.name !== 'string-length' || bound?.is !== 'literal') return undefined;
  const test = `${operator}${bound.value}`;
  const hasAnswer = answered(translate(length.args[0] ?? { is: 'self' }, names));
  if (['>0', '!=0', '>=1'].includes(test)) return hasAnswer;
  return ['=0', '<1', '<=0'].includes(test) ? not(hasAnswer) : undefined;
}

function multipleTest(tree: XPath, names: Names): Term | undefined {
  const [dividend, divisor] = operandsOfMultiple(tree).map((each) => translate(each, names));
  return dividend && divisor && bounded(isMultiple(dividend, divisor));
}

function age(tree: XPath, names: Names): Term | undefined {
  const dates = datesOfAge(tree)?.map((each) => translate(each, names));
  if (!dates?.every(({ kind }) => kind === 'moment')) return undefined;
  names.differs('counts years by the calendar, so it may differ within days of a birthday');
  const args = dates.map(({ code }) => code).filter((code, index) => !index || code !== 'today()');
  return atom(`age(${args.join(', ')})`, 'number');
}

export function translate(tree: XPath, names: Names): Term {
  switch (tree.is) {
    case 'literal':
      return constant(tree.value, tree.isNumber);
    case 'answer':
      return names.answer(tree.name);
    case 'self':
      if (names.self) return names.self;
      throw new Untranslatable('`.` has an equivalent only in a constraint');
    case 'column':
      if (names.column) return names.column(tree.name);
      throw new Untranslatable(`\`${tree.name}\` is neither a \`\${name}\` nor a text in quotes`);
    case 'call': {
      const { name, args } = tree;
      const idiom = lengthTest(name, args, names) ?? multipleTest(tree, names) ?? age(tree, names);
      if (idiom) return idiom;
      const translation = own(CALLS, `${name}/${args.length}`);
      if (!translation) throw new Untranslatable(`this use of \`${name}\` has no equivalent`);
      return bounded(translation(...args.map((arg) => translate(arg, names))));
    }
  }
}
