/** Turns parsed XPath into an Askwell expression with the same meaning, or throws `Untranslatable`. */
import { LIMITS } from '../../../engine/limits.ts';
import { own } from '../../../engine/submission.ts';
import { parseTerm } from '../../../syntax/expression/parse.ts';
import { attempt, isLiteral, Mistake, type Term } from '../../../syntax/expression/term.ts';
import { Untranslatable } from '../../expressions.ts';
import { choose, coalesce } from './choose.ts';
import { equal, order, ORDERS } from './comparisons.ts';
import type { Functions, XPathContext } from './context.ts';
import { asNumber, truth } from './conversions.ts';
import { DATE_FUNCTIONS } from './date-functions.ts';
import { differencesOf } from './differences.ts';
import { Faulty, TooLarge } from './failures.ts';
import {
  answered,
  call,
  constant,
  COUNT,
  FALSE,
  infix,
  join,
  not,
  ONE,
  TRUE,
  type Fragment,
} from './fragments.ts';
import { NUMBER_FUNCTIONS } from './number-functions.ts';
import { pullFromApp } from './survey123.ts';
import { countRows, fromTable, pullData } from './tables.ts';
import { TEXT_FUNCTIONS } from './text-functions.ts';
import { bareName, callOf, HERE, parseXPath, type Path, type XPath } from './xpath.ts';

/** A part above these is set aside, which leaves room for a function that repeats it. */
const PART_LENGTH = LIMITS.expressionLength / 10;
const PART_DEPTH = LIMITS.expressionDepth / 2;

function count(fragment: Fragment): Fragment {
  const { each, kind } = fragment;
  if (kind === 'repeat') return call('count', [fragment], 'number', COUNT);
  if (each?.isFiltered) return call('count', [fragment], 'number', COUNT);
  // An answer is one node, however much it holds.
  return each ? call('sum', [each.map(count(each.item))], 'number', COUNT) : ONE;
}

function countAnswered(fragment: Fragment): Fragment {
  const { each } = fragment;
  return each
    ? call('sum', [each.map(countAnswered(each.item))], 'number', COUNT)
    : asNumber(answered(fragment));
}

/** Whether the number of answers that are above 0 lies between the bounds, of which -1 is none. */
function checklist(least: Fragment, most: Fragment, ...answers: Fragment[]): Fragment {
  const total = call(
    'sum',
    answers.map((answer) => order('>', answer, constant('0', true))),
    'number',
  );
  const isUnbounded = order('<', most, constant('0', true));
  return join(
    'and',
    infix(total, '>=', asNumber(least)),
    join('or', isUnbounded, infix(total, '<=', asNumber(most))),
  );
}

const FUNCTIONS: Functions = {
  or: [2, 2, (a, b) => join('or', truth(a), truth(b))],
  and: [2, 2, (a, b) => join('and', truth(a), truth(b))],
  '=': [2, 2, equal],
  '!=': [2, 2, unequal],
  ...Object.fromEntries(
    Object.keys(ORDERS).map((name) => [name, [2, 2, (a: Fragment, b: Fragment) => order(name, a, b)]]),
  ),
  true: [0, 0, () => TRUE],
  false: [0, 0, () => FALSE],
  not: [1, 1, (value) => not(truth(value))],
  boolean: [1, 1, truth],
  if: [3, 3, choose],
  coalesce: [2, Infinity, (...values) => values.reduceRight((rest, first) => coalesce(first, rest))],
  once: [1, 1, (value) => value],
  empty: [1, 1, (value) => not(answered(value))],
  count: [1, 1, count],
  'count-non-empty': [1, 1, countAnswered],
  checklist: [3, Infinity, checklist],
  ...NUMBER_FUNCTIONS,
  ...DATE_FUNCTIONS,
  ...TEXT_FUNCTIONS,
};

/** With several values it holds if any differs. */
function unequal(left: Fragment, right: Fragment): Fragment {
  const [{ each }, value] = right.each ? [right, left] : [left, right];
  if (!each || value.constant === undefined) return not(equal(left, right));
  return truth(call('sum', [each.map(unequal(each.item, value))], 'number', COUNT));
}

function depthOf(term: Term): number {
  return isLiteral(term) ? 1 : 1 + Math.max(0, ...term.args.map(depthOf));
}

/** Infinite for what the language cannot read. */
function depthOfCode({ code }: Fragment): number {
  const term = attempt(() => parseTerm(code));
  return term instanceof Mistake ? Infinity : depthOf(term);
}

/** A whole translation, once it is known to be within the language's limits. */
export function fitting(fragment: Fragment): Fragment {
  if (depthOfCode(fragment) === Infinity) throw new TooLarge('its equivalent is nested too deeply');
  return fragment;
}

function manageable(part: Fragment, context: XPathContext): Fragment {
  const isLarge =
    context.isSplit && !part.each && (part.code.length > PART_LENGTH || depthOfCode(part) > PART_DEPTH);
  return isLarge ? context.setAside(part) : part;
}

function pathOf(tree: XPath | undefined, name: string): Path {
  if (tree?.is === 'path') return tree;
  throw new Untranslatable(`\`${name}\` must name a question or a repeat`);
}

/** The question is named in quotes, as `'${town}'`. */
function choiceName(value: XPath, question: XPath | undefined, context: XPathContext): Fragment {
  const named = question?.is === 'literal' ? parseXPath(question.value) : question;
  return context.labelOf(pathOf(named, 'jr:choice-name'), translate(value, context));
}

/** `jr:itext(instance('towns')/root/item[…]/itextId)` is how a translated list gives a label. */
function labelPath(tree: XPath | undefined): Path {
  const path = pathOf(tree, 'jr:itext');
  if (path.start !== 'table' || path.steps.at(-1)?.name !== 'itextId')
    throw new Untranslatable('this use of `jr:itext` has no equivalent');
  return { ...path, steps: path.steps.with(-1, { name: 'label', filters: [] }) };
}

function indexedRepeat([answer, ...steps]: XPath[], context: XPathContext): Fragment {
  if (steps.length === 0 || steps.length % 2)
    throw new Faulty('`indexed-repeat` needs a place for each repeat');
  const repeats = steps.flatMap((repeat, at): [Path, Fragment][] =>
    at % 2 ? [] : [[pathOf(repeat, 'indexed-repeat'), asNumber(translate(steps[at + 1]!, context))]],
  );
  return context.inInstance(pathOf(answer, 'indexed-repeat'), repeats);
}

/** SurveyCTO's `sum-if(${x}, test)` is `sum(${x}[test])`. */
function filtered(name: string, args: XPath[]): XPath {
  const [list, test] = args.slice(-2);
  const path = pathOf(list, name);
  const steps = [...path.steps, { name: '.', filters: test ? [test] : [] }];
  return callOf(name.replace(/-if$/, ''), ...args.slice(0, -2), { ...path, steps });
}

/** A test of a length that only asks whether there is an answer. */
function lengthTest(operator: string, [length, bound]: XPath[], context: XPathContext): Fragment | undefined {
  if (length?.is !== 'call' || length.name !== 'string-length' || bound?.is !== 'literal') return undefined;
  const test = `${operator}${bound.value}`;
  const isPositive = ['>0', '!=0', '>=1'].includes(test);
  if (!isPositive && !['=0', '<1', '<=0'].includes(test)) return undefined;
  const text = translate(length.args[0] ?? HERE, context);
  for (const cause of differencesOf('=', [text, constant('')], TRUE)) context.differs(cause);
  return isPositive ? answered(text) : not(answered(text));
}

/** The functions that ask about a path itself, and not only for its value. */
function aboutPaths(name: string, args: XPath[], context: XPathContext): Fragment | undefined {
  const [first, second] = args;
  if (name === 'position' || name === 'index') return context.position(pathOf(first ?? HERE, name));
  if (name === 'random') return asNumber(context.draw());
  if (name === 'version') return context.version;
  if (name === 'relevant') return context.isRelevant(pathOf(first, name));
  if (name === 'jr:itext') return translate(labelPath(first), context);
  if (name === 'indexed-repeat') return indexedRepeat(args, context);
  if (name === 'jr:choice-name' && first) return choiceName(first, second, context);
  if (name === 'choice-label' && second) return choiceName(second, first, context);
  if (name === 'pulldata' && first?.is === 'literal' && first.value.startsWith('@'))
    return pullFromApp(first.value, args.slice(1), context, translate);
  if (name === 'pulldata') return pullData(args, context, translate);
  if (name === 'count' && first?.is === 'path')
    return first.start === 'table' ? countRows(first, context, translate) : context.countSoFar(first);
  if (/^(sum|count|min|max|join)-if$/.test(name)) return translate(filtered(name, args), context);
  const takesHere = !first && /^(string|string-length|number|normalize-space)$/.test(name);
  return takesHere ? translate(callOf(name, HERE), context) : lengthTest(name, args, context);
}

function translateCall(name: string, trees: XPath[], context: XPathContext): Fragment {
  const [least, most, translation] = own(FUNCTIONS, name) ?? [];
  if (!translation) throw new Untranslatable(`\`${name}\` has no equivalent`);
  if (trees.length < least! || trees.length > most!)
    throw new Untranslatable(`\`${name}\` has no equivalent with ${trees.length} arguments`);
  const args = trees.map((tree) => manageable(translate(tree, context), context));
  const result = translation(...args);
  for (const cause of differencesOf(name, args, result)) context.differs(cause);
  if (result.kind === 'boolean' && args.some((arg) => arg.isClock))
    context.differs('the time of day is not known, so `now()`, `start` and `end` are compared by their day');
  const passesOn = /^(if|coalesce|once|selected-at|format-date.*)$/.test(name);
  return result.kind === 'number' && !passesOn ? { ...result, mayBeNaN: !result.isAnswered } : result;
}

export function translate(tree: XPath, context: XPathContext): Fragment {
  if (tree.is === 'literal') return constant(tree.value, tree.isNumber);
  if (tree.is === 'call')
    return aboutPaths(tree.name, tree.args, context) ?? translateCall(tree.name, tree.args, context);
  if (tree.start === 'table') return fromTable(tree, context, translate);
  const column = bareName(tree);
  return column && context.column ? context.column(column) : context.answer(tree);
}
