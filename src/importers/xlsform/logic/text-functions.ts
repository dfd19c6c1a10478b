/** XPath's functions of texts and of choices, which it keeps as words with spaces between them. */
import { Untranslatable } from '../../expressions.ts';
import { equal, selected, whereValue } from './comparisons.ts';
import type { Functions } from './context.ts';
import { asNumber, asSpelt, asText, itemAt, single } from './conversions.ts';
import {
  answered,
  atom,
  call,
  constant,
  COUNT,
  EMPTY,
  infix,
  join,
  known,
  not,
  ONE,
  pick,
  TRUE,
  ZERO,
} from './fragments.ts';
import type { Fragment } from './fragments.ts';
import { truncate } from './number-functions.ts';
import { patternsOf } from './patterns.ts';

/** The words of a geopoint. Its altitude is not kept. */
const LOCATION_PARTS = ['lat', 'lng', undefined, 'accuracy'];

function search(
  name: string,
  method: 'includes' | 'startsWith' | 'endsWith',
): (...args: Fragment[]) => Fragment {
  return (value, wanted) => {
    const [text, part] = [single(value), wanted.constant];
    if (part === '') return TRUE;
    if (part !== undefined && text.kind === 'text' && text.values)
      return whereValue(text, (each) => each[method](part));
    if (
      part !== undefined &&
      text.kind === 'choices' &&
      text.values &&
      method === 'includes' &&
      !part.includes(' ')
    ) {
      const values = [...text.values].filter((each) => each.includes(part));
      return join('or', ...values.map((each) => selected(text, constant(each))));
    }
    // Every text has the empty one in it.
    return join('or', not(answered(wanted)), call(name, [asSpelt(text), asSpelt(wanted)], 'boolean'));
  };
}

function length(value: Fragment): Fragment {
  if (value.constant !== undefined) return constant(String(value.constant.length), true);
  const counted = call('length', [asSpelt(value)], 'number', COUNT);
  return value.isAnswered ? counted : call('sum', [counted], 'number', COUNT);
}

function regex(value: Fragment, { constant: source }: Fragment): Fragment {
  if (source === undefined) throw new Untranslatable('a pattern must be text in quotes');
  const { parts, fitsEmpty } = patternsOf(source);
  const tests = parts.map(({ pattern, isNegated }) => {
    const test = call('matches', [asSpelt(value), constant(pattern)], 'boolean');
    return isNegated ? not(test) : test;
  });
  return join('or', fitsEmpty ? not(answered(value)) : known(false), join('and', ...tests));
}

function concat(...args: Fragment[]): Fragment {
  const parts = args.filter((arg) => arg.constant !== '').map((arg) => (arg.each ? joined(EMPTY, arg) : arg));
  if (parts.every((each) => each.constant !== undefined))
    return constant(parts.map((each) => asText(each).constant).join(''));
  if (parts.length === 1) return parts[0]!.kind === 'date' ? parts[0]! : asText(parts[0]!);
  const isAnswered = parts.some((each) => each.isAnswered);
  const mayBeDate =
    parts.some((each) => /^-(\d\d?-?)*$/.test(each.constant ?? '')) && parts[0]!.kind === 'number';
  return call('concat', parts.map(asSpelt), 'text', { isAnswered, mayBeDate });
}

function joined(separator: Fragment, ...args: Fragment[]): Fragment {
  const [list, second] = args as [Fragment, Fragment?];
  if (second ?? !list.each) {
    const texts = args.map((arg) => (arg.each ? joined(separator, arg) : arg));
    return concat(...texts.flatMap((text, place) => (place > 0 ? [separator, text] : [text])));
  }
  const { item, map } = list.each;
  const texts = item.each ? map(joined(separator, item)) : map(asSpelt(item));
  return call('join', [texts, asText(separator)], 'text');
}

function substring(value: Fragment, ...ends: Fragment[]): Fragment {
  return call('substring', [asSpelt(value), ...ends.map(truncate)], 'text', {
    mayBeDate: value.kind.startsWith('date'),
  });
}

/** XPath's own, which counts from 1 and takes a length. */
function substringFromOne(value: Fragment, start: Fragment, count?: Fragment): Fragment {
  const from = infix(asNumber(start), '-', ONE);
  const ends = count ? [from, infix(from, '+', asNumber(count))] : [from];
  return substring(value, ...ends.map((end) => call('max', [end, ZERO], 'number', { isUnsigned: true })));
}

/** Without the mark, XPath gives nothing. */
function before(value: Fragment, mark: Fragment): Fragment {
  if (value.kind === 'location' && mark.constant === ' ') return selectedAt(value, ZERO);
  const [text, sign] = [asSpelt(value), asSpelt(mark)];
  const isFound = join(
    'and',
    call('contains', [text, sign], 'boolean'),
    not(call('startsWith', [text, sign], 'boolean')),
  );
  return pick(
    isFound,
    call('at', [words(text, sign), ZERO], 'text', { mayBeDate: value.kind === 'datetime' }),
  );
}

function after(value: Fragment, mark: Fragment): Fragment {
  const rest = substring(value, infix(length(before(value, mark)), '+', length(mark)));
  return pick(call('contains', [asSpelt(value), asSpelt(mark)], 'boolean'), rest);
}

function hasOneWord({ kind, values }: Fragment): boolean {
  return (
    kind === 'number' || (kind === 'text' && !!values && ![...values].some((each) => each.includes(' ')))
  );
}

function selectedAt(choices: Fragment, place: Fragment): Fragment {
  const list = single(choices);
  if (list.kind === 'choices') return itemAt(list, truncate(place));
  if (hasOneWord(list)) return pick(equal(truncate(place), ZERO), list);
  const part = list.kind === 'location' ? LOCATION_PARTS[Number(place.constant)] : undefined;
  if (part) return { ...atom(`${list.code}.${part}`, 'number'), isAnswer: true };
  if (list.kind === 'location') throw new Untranslatable('a location keeps no altitude');
  return call('at', [words(list), truncate(place)], 'text');
}

function words(text: Fragment, separator = constant(' ')): Fragment {
  return call('split', [asSpelt(text), asSpelt(separator)], 'list');
}

function countSelected(choices: Fragment): Fragment {
  const list = single(choices);
  if (hasOneWord(list)) return asNumber(answered(list));
  return call('count', [list.kind === 'choices' ? list : words(list)], 'number', COUNT);
}

function respelt(name: string): Functions[string] {
  return [1, 1, (value) => call(name, [asSpelt(value)], 'text')];
}

function translated(value: Fragment, { constant: from }: Fragment, { constant: to }: Fragment): Fragment {
  const letters = 'abcdefghijklmnopqrstuvwxyz';
  if (from?.startsWith(letters) && to === from.toUpperCase()) return call('upper', [asSpelt(value)], 'text');
  if (to?.startsWith(letters) && from === to.toUpperCase()) return call('lower', [asSpelt(value)], 'text');
  if (from === undefined || to === undefined)
    throw new Untranslatable('`translate` needs its letters in quotes');
  const [olds, news] = [Array.from(from), Array.from(to)];
  if (news.length > 0) throw new Untranslatable('`translate` can only change letter case, or remove signs');
  return olds.reduce(
    (text, sign) => call('join', [words(text, constant(sign)), EMPTY], 'text'),
    asSpelt(value),
  );
}

export const TEXT_FUNCTIONS: Functions = {
  string: [1, 1, (value) => (value.kind === 'choices' || value.kind === 'date' ? value : asText(value))],
  'string-length': [1, 1, length],
  concat: [1, Infinity, concat],
  join: [2, Infinity, joined],
  substr: [2, 3, substring],
  substring: [2, 3, substringFromOne],
  'substring-before': [2, 2, before],
  'substring-after': [2, 2, after],
  contains: [2, 2, search('contains', 'includes')],
  'starts-with': [2, 2, search('startsWith', 'startsWith')],
  'ends-with': [2, 2, search('endsWith', 'endsWith')],
  regex: [2, 2, regex],
  translate: [3, 3, translated],
  'normalize-space': [1, 1, (value) => call('join', [words(value), constant(' ')], 'text')],
  trim: respelt('trim'),
  lower: respelt('lower'),
  upper: respelt('upper'),
  'count-items': [2, 2, (separator, text) => call('count', [words(text, separator)], 'number', COUNT)],
  'item-at': [
    3,
    3,
    (separator, text, place) => call('at', [words(text, separator), truncate(place)], 'text'),
  ],
  'de-duplicate': [
    2,
    2,
    (separator, text) =>
      call('join', [call('distinct', [words(text, separator)], 'list'), asSpelt(separator)], 'text'),
  ],
  'item-present': [3, 3, (separator, text, item) => infix(asText(item), 'in', words(text, separator))],
  selected: [2, 2, selected],
  'selected-at': [2, 2, selectedAt],
  'count-selected': [1, 1, countSelected],
  'boolean-from-string': [
    1,
    1,
    (value) => join('or', equal(value, constant('1')), equal(value, constant('true'))),
  ],
};
