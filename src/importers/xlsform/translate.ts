/** Turns parsed XPath into an Askwell expression with the same meaning, or throws `Untranslatable`. */
import { LIMITS } from '../../engine/limits.ts';
import { own } from '../../engine/submission.ts';
import { literal, Untranslatable } from '../expressions.ts';
import * as numbers from './number-functions.ts';
import {
  answered,
  asNumber,
  atom,
  constant,
  equal,
  FALSE,
  hasWordAmongValues,
  infix,
  join,
  not,
  selected,
  TRUE,
  truth,
  type Fragment,
} from './fragments.ts';
import type { XPath } from './xpath.ts';

/** What the names in an expression stand for. */
export interface XPathContext {
  answer: (name: string) => Fragment;
  self?: Fragment;
  column?: (name: string) => Fragment;
  /** Reports a translation whose meaning is close, but not the same. */
  differs: (how: string) => void;
}

type FunctionTranslator = (...args: Fragment[]) => Fragment;

const ORDERS: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

function isMixedChoice(fragment: Fragment): boolean {
  return fragment.kind === 'text' && hasWordAmongValues(fragment);
}

function oneOf(choice: Fragment, values: string[]): Fragment {
  if (values.length < 2) return join('or', ...values.map((value) => equal(choice, constant(value))));
  return infix(choice, 'in', atom(`[${values.map(literal).join(', ')}]`, 'list'));
}

function order(operator: string): FunctionTranslator {
  const holds = ORDERS[operator]!;
  return (left, right) => {
    if (left.constant === '' || right.constant === '') return FALSE;
    if (left.constant && right.constant)
      return holds(Number(left.constant), Number(right.constant)) ? TRUE : FALSE;
    if (left.kind === 'moment' || right.kind === 'moment') return infix(left, operator, right);
    // A choice such as `dk` among numbers is neither more nor less than any.
    const choice = [left, right].find(isMixedChoice);
    if (choice && (left.constant ?? right.constant)) {
      const at = (side: Fragment, value: string): number => Number(side.constant ?? value);
      const passing = [...choice.values!].filter((value) => holds(at(left, value), at(right, value)));
      return oneOf(choice, passing);
    }
    return infix(asNumber(left), operator, asNumber(right));
  };
}

function arithmetic(operator: string): FunctionTranslator {
  return (left, right) => infix(asNumber(left), operator, asNumber(right));
}

/** Both results of an `if` must be of one type, so a number beside a word is quoted. */
function asText(fragment: Fragment): Fragment {
  if (fragment.kind !== 'number') return fragment;
  if (fragment.constant === undefined) throw new Untranslatable('it gives now a number, now a text');
  return constant(fragment.code);
}

function choose(test: Fragment, then: Fragment, otherwise: Fragment): Fragment {
  if (then.constant === '' && otherwise.constant !== '') return choose(not(truth(test)), otherwise, then);
  const branches = otherwise.constant === '' ? [then] : [then, otherwise];
  const isWord = (branch: Fragment): boolean =>
    isMixedChoice(branch) || !!branch.isTyped || isNaN(Number(branch.constant ?? 0));
  // Authors often quote a score, and add it up later.
  const isNumber =
    (branches.some(({ kind }) => kind === 'number') && !branches.some(isWord)) ||
    branches.every((branch) => String(Number(branch.constant)) === branch.constant);
  const results = branches.map(isNumber ? asNumber : asText);
  const args = [truth(test), ...results].map(({ code }) => code);
  return atom(`if(${args.join(', ')})`, isNumber ? 'number' : results[0]!.kind);
}

function count(fragment: Fragment, kind: Fragment['kind']): Fragment {
  if (fragment.kind !== kind) throw new Untranslatable(`\`${fragment.code}\` cannot be counted in this way`);
  return atom(`count(${fragment.code})`, 'number');
}

function date(fragment: Fragment): Fragment {
  if (fragment.kind === 'moment' || /^\d{4}-\d\d-\d\d$/.test(fragment.constant ?? ''))
    return { ...fragment, kind: 'moment' };
  throw new Untranslatable('only a date or a text such as 2027-03-01 can be made a date');
}

/** A choice holds only its list's values, so a search of it is a test for some of them. */
function search(method: 'includes' | 'startsWith' | 'endsWith'): FunctionTranslator {
  return (fragment, { constant: part }) => {
    if (fragment.constant !== undefined && part !== undefined)
      return fragment.constant[method](part) ? TRUE : FALSE;
    const needsOrder = fragment.kind === 'choices' && method !== 'includes';
    if (!fragment.values || !part || part.includes(' ') || needsOrder)
      throw new Untranslatable('only a choice can be searched, and for a fixed text');
    const values = [...fragment.values].filter((value) => value[method](part));
    return join('or', ...values.map((value) => selected(fragment, constant(value))));
  };
}

function text(fragment: Fragment): Fragment {
  if (fragment.kind === 'text' || fragment.kind === 'choices') return fragment;
  throw new Untranslatable(`\`${fragment.code}\` cannot be made a text`);
}

/** By name and number of arguments. */
const CALLS: Record<string, FunctionTranslator> = {
  'or/2': (a, b) => join('or', truth(a), truth(b)),
  'and/2': (a, b) => join('and', truth(a), truth(b)),
  '=/2': equal,
  '!=/2': (a, b) => not(equal(a, b)),
  ...Object.fromEntries(Object.keys(ORDERS).map((operator) => [`${operator}/2`, order(operator)])),
  '+/2': arithmetic('+'),
  '-/2': arithmetic('-'),
  '*/2': arithmetic('*'),
  'div/2': arithmetic('/'),
  'mod/2': numbers.remainder,
  'int/1': numbers.truncate,
  'abs/1': numbers.absolute,
  'pow/2': numbers.power,
  'string/1': text,
  'true/0': () => TRUE,
  'false/0': () => FALSE,
  'not/1': (fragment) => not(truth(fragment)),
  'boolean/1': truth,
  'number/1': asNumber,
  'date/1': date,
  'today/0': () => ({ ...atom('today()', 'moment'), isAnswered: true }),
  'selected/2': selected,
  'contains/2': search('includes'),
  'starts-with/2': search('startsWith'),
  'ends-with/2': search('endsWith'),
  'count-selected/1': (fragment) =>
    fragment.kind === 'text' && fragment.values ? asNumber(answered(fragment)) : count(fragment, 'choices'),
  'count/1': (fragment) => count(fragment, 'repeat'),
  'sum/1': (fragment) => atom(`sum(${fragment.code})`, 'number'),
  'round/1': (fragment) => atom(`round(${asNumber(fragment).code})`, 'number'),
  'round/2': (fragment, digits) =>
    atom(`round(${asNumber(fragment).code}, ${asNumber(digits).code})`, 'number'),
  'if/3': choose,
  'coalesce/2': (first, second) => choose(answered(first), first, second),
};

/** Some translations repeat an argument, so nested ones multiply. */
function bounded(fragment: Fragment): Fragment {
  if (fragment.code.length > LIMITS.expressionLength) throw new Untranslatable('its equivalent is too long');
  return fragment;
}

/** A length has no equivalent, but most only ask whether there is an answer. */
function lengthTest(operator: string, [length, bound]: XPath[], context: XPathContext): Fragment | undefined {
  if (length?.is !== 'call' || length.name !== 'string-length' || bound?.is !== 'literal') return undefined;
  const test = `${operator}${bound.value}`;
  const hasAnswer = answered(translate(length.args[0] ?? { is: 'self' }, context));
  if (['>0', '!=0', '>=1'].includes(test)) return hasAnswer;
  return ['=0', '<1', '<=0'].includes(test) ? not(hasAnswer) : undefined;
}

function multipleTest(tree: XPath, context: XPathContext): Fragment | undefined {
  const [dividend, divisor] = numbers.operandsOfMultiple(tree).map((each) => translate(each, context));
  return dividend && divisor && bounded(numbers.isMultiple(dividend, divisor));
}

function age(tree: XPath, context: XPathContext): Fragment | undefined {
  const dates = numbers.datesOfAge(tree)?.map((each) => translate(each, context));
  if (!dates?.every(({ kind }) => kind === 'moment')) return undefined;
  context.differs('counts years by the calendar, so it may differ within days of a birthday');
  const args = dates.map(({ code }) => code).filter((code, index) => index === 0 || code !== 'today()');
  return atom(`age(${args.join(', ')})`, 'number');
}

export function translate(tree: XPath, context: XPathContext): Fragment {
  switch (tree.is) {
    case 'literal':
      return constant(tree.value, tree.isNumber);
    case 'answer':
      return context.answer(tree.name);
    case 'self':
      if (context.self) return context.self;
      throw new Untranslatable('`.` has an equivalent only in a constraint');
    case 'column':
      if (context.column) return context.column(tree.name);
      throw new Untranslatable(`\`${tree.name}\` is neither a \`\${name}\` nor a text in quotes`);
    case 'call': {
      const { name, args } = tree;
      const idiom = lengthTest(name, args, context) ?? multipleTest(tree, context) ?? age(tree, context);
      if (idiom) return idiom;
      const translation = own(CALLS, `${name}/${args.length}`);
      if (!translation) throw new Untranslatable(`this use of \`${name}\` has no equivalent`);
      return bounded(translation(...args.map((arg) => translate(arg, context))));
    }
  }
}
