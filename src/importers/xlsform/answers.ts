/** What a path stands for in a definition: an answer, or the list of one from each instance of a repeat. */
import { takes } from '../ask-type.ts';
import { Untranslatable } from '../expressions.ts';
import { rangeOf } from './appearance.ts';
import { choose } from './logic/choose.ts';
import { asNumber, truth } from './logic/conversions.ts';
import { NOW } from './logic/date-functions.ts';
import { Faulty } from './logic/failures.ts';
import { atom, call, COUNT, EMPTY, infix, join, ONE, traitsOf, type Fragment } from './logic/fragments.ts';
import { argsOf, type XPath } from './logic/xpath.ts';
import { isSection, type OutlineItem } from './outline.ts';
import type { Filter, Reference, Span } from './references.ts';
import type { WorkbookIndex } from './workbook-index.ts';

/** A key and its parts, before which the key of a repeat can be put. */
const PATH = /^(?!true$|false$)\p{L}[\p{L}\p{M}\p{N}_]*(\.[\p{L}\p{M}\p{N}_]+|\[[^\]]+\])*$/u;
const INDEX = call('index', [], 'number', COUNT);
export const POSITION = infix(INDEX, '+', ONE);

/** What the reading of a path may ask of the rule that it stands in. */
export interface Reader {
  book: WorkbookIndex;
  /** Translates a test of a filter, as the instances of `repeat` see it. */
  test: (filter: Filter, repeat?: OutlineItem) => Fragment;
  /** Translates a part that is the same for every instance. */
  outside: (tree: XPath) => Fragment;
  /** Has each instance of a repeat store a value. */
  store: (repeat: OutlineItem, value: Fragment) => Fragment;
}

const valuesByList = new WeakMap<object, Set<string>>();

function valuesOf(item: OutlineItem, book: WorkbookIndex): Set<string> | undefined {
  const list = book.lists.of(item);
  if (!list) return undefined;
  if (!valuesByList.has(list)) {
    // A filter may have taken some away for good, and the build knows only the rest.
    const { options, optionsFrom } = book.fields.get(item) ?? {};
    const made = optionsFrom ? undefined : (options as (string | { value: string })[] | undefined);
    const values = (made ?? list.rows).flatMap((each) =>
      typeof each === 'string' ? each : (each.value ?? []),
    );
    valuesByList.set(list, new Set(item.type.hasOther ? [...values, 'other'] : values));
  }
  return valuesByList.get(list);
}

/** Throws where the field stays empty, since a rule that names it would hide its question or refuse every answer. */
export function answerOf(item: OutlineItem, book: WorkbookIndex): Fragment {
  const { type, name } = item;
  const result = book.results.get(item);
  if (type.isClock) return NOW;
  if (result instanceof Untranslatable) {
    const Reason = result.constructor as typeof Untranslatable;
    throw new Reason(`it needs \`${name}\`, which was left out`);
  }
  if (type.isMetadata && !type.isIdentity)
    throw new Untranslatable(`it needs \`${name}\`, which is not collected`);
  if (isSection(item) && type.kind !== 'repeat')
    throw new Untranslatable(`\`${name}\` is a group, which has no answer`);
  if (!result && takes(type.keys, 'text')) return EMPTY;
  const answer: Fragment = { ...atom(book.codeOf(item), type.kind), isAnswer: true };
  if (result) return { ...answer, ...result };
  if (!takes(type.keys, 'minLabel'))
    return { ...answer, isWhole: type.keys.step === 1, values: valuesOf(item, book) };
  const { min, max, step = 1 } = rangeOf(item);
  return { ...answer, range: [min, max], isWhole: [min, step].every(Number.isInteger), isUnsigned: min >= 0 };
}

/** The list of a value from each instance. */
function fromEach(repeat: OutlineItem, item: Fragment, reader: Reader): Fragment {
  if (!PATH.test(item.code)) throw new Untranslatable('this path through repeats has no equivalent');
  const listed = (value: Fragment): Fragment =>
    fromEach(repeat, PATH.test(value.code) ? value : reader.store(repeat, value), reader);
  return { ...atom(`${repeat.key}.${item.code}`, 'list'), each: { item, map: listed } };
}

/** The place that `[2]` or `[position() = n]` asks for. */
function placeIn({ test }: Filter): XPath | undefined {
  if (test.is === 'literal' && test.isNumber) return test;
  const sides = argsOf(test, '=');
  const isPosition = (side: XPath): boolean =>
    side.is === 'call' && side.name === 'position' && side.args.length === 0;
  return sides.some(isPosition) ? sides.find((side) => !isPosition(side)) : undefined;
}

/** An answer in one instance of each repeat, outermost first. A place counts from 1. */
export function atPlaces(places: [repeat: OutlineItem, place: Fragment][], answer: Fragment): Fragment {
  if (places.length === 0 || answer.constant === '') return answer;
  if (answer.each ?? !PATH.test(answer.code))
    throw new Untranslatable('this path through repeats has no equivalent');
  const found = { ...traitsOf(answer), isAnswer: true };
  const numbers = places.map(([, place]) => Number(place.constant));
  if (numbers.some((number) => number < 1)) return EMPTY;
  if (numbers.every(Number.isInteger)) {
    const steps = places.map(([repeat], at) => `${repeat.key}[${numbers[at]! - 1}]`);
    return { ...atom([...steps, answer.code].join('.'), answer.kind), ...found };
  }
  return places.reduce(
    (list, [, place]) =>
      call('at', [list, place.code === POSITION.code ? INDEX : infix(place, '-', ONE)], answer.kind, found),
    atom([...places.map(([repeat]) => repeat.key), answer.code].join('.'), 'list'),
  );
}

function across({ repeat, filters }: Span, inner: Fragment | undefined, reader: Reader): Fragment {
  const place = filters.length === 1 ? placeIn(filters[0]!) : undefined;
  if (place && inner) return atPlaces([[repeat, asNumber(reader.outside(place))]], inner);
  if (filters.length === 0) return inner ? fromEach(repeat, inner, reader) : atom(repeat.key, 'repeat');
  const test = join('and', ...filters.map((filter) => truth(reader.test(filter, repeat))));
  if (inner?.each) throw new Untranslatable('a filter over repeats within repeats has no equivalent');
  const kept = fromEach(repeat, reader.store(repeat, choose(test, inner ?? ONE, EMPTY)), reader);
  return { ...kept, each: { ...kept.each!, isFiltered: true } };
}

export function read({ item, isOther, spans, filters }: Reference, reader: Reader): Fragment {
  if (!item) throw new Faulty('its path leads to the whole form');
  const isInstance = spans.at(-1)?.repeat === item;
  if (item.type.kind === 'repeat' && !isInstance)
    throw new Untranslatable(`the entries of \`${item.name}\` cannot be counted inside it`);
  const answer = isOther
    ? { ...atom(`${item.key}_other`, 'text'), isAnswer: true }
    : answerOf(item, reader.book);
  if (answer.constant === '' || answer === NOW) return answer;
  const value = spans.reduceRight(
    (inner, span) => across(span, inner, reader),
    isInstance ? undefined : answer,
  )!;
  if (filters.length === 0) return value;
  return choose(join('and', ...filters.map((filter) => truth(reader.test(filter)))), value, EMPTY);
}
