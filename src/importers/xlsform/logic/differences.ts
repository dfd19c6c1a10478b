/** Where a translation is close to its source but not the same, or where the engines of XLSForm differ among themselves. */
import { NO_RESULT } from './comparisons.ts';
import type { Fragment } from './fragments.ts';
import { patternsOf } from './patterns.ts';

type Finder = (name: string, args: Fragment[], result: Fragment) => boolean;

const SPELLS = /^(concat|join|string|string-length|substr|substring|contains|regex)$/;

export const BARE_ANSWER =
  'an answer alone as a condition fails if empty, false or 0; in ODK Web Forms it always holds';
export const SEARCHING_PATTERN =
  'a pattern without ^ and $ may match any part of a text, as in ODK Web Forms';

function spells(name: string, result: Fragment): boolean {
  return SPELLS.test(name) || (/^(if|coalesce)$/.test(name) && result.kind === 'text');
}

function isEmptinessTest(name: string, args: Fragment[]): boolean {
  return /^!?=$/.test(name) && args.some((arg) => arg.constant === '');
}

const DIFFERENCES: [cause: string, Finder][] = [
  [
    'dividing by zero gives no answer, where XPath gives Infinity',
    (name, [, by]) => name === 'div' && !Number(by!.constant),
  ],
  [
    'rounding takes -2.5 to -3, as ODK Web Forms does; XPath itself gives -2',
    (name, [value]) => name === 'round' && !value!.isUnsigned && !value!.isWhole,
  ],
  [
    'arithmetic that lacks an answer is empty, where XPath spells it NaN',
    (name, args, result) =>
      args.some((arg) => arg.mayBeNaN) &&
      (spells(name, result) || name === 'coalesce' || isEmptinessTest(name, args)),
  ],
  [
    "a test for 'NaN' holds when there is no answer, which it does in only some engines",
    (name, args) => /^!?=$/.test(name) && args.some((arg) => NO_RESULT.test(arg.constant ?? '')),
  ],
  [
    'a whole number that answers a decimal question is spelt 5, and not 5.0',
    (name, args, result) =>
      spells(name, result) && args.some((arg) => arg.isAnswer && arg.kind === 'number' && !arg.isWhole),
  ],
  [
    'a total over a repeat skips what is unanswered, where ODK Web Forms has no result',
    (name, args) => /^(sum|min|max)$/.test(name) && args.some((arg) => arg.each),
  ],
  [
    'an entry of a repeat that is left blank is not counted or joined',
    (name, args) => /^(count|join)$/.test(name) && args.some((arg) => arg.each ?? arg.kind === 'repeat'),
  ],
  [
    'ticked choices are in the order of their list, and not in that of the ticking',
    (name, [list]) => name === 'selected-at' && list!.kind === 'choices',
  ],
  [
    'a location is its latitude and longitude, with no altitude',
    (name, args, result) => spells(name, result) && args.some((arg) => arg.kind === 'location'),
  ],
  [
    'a time is spelt without seconds or a time zone',
    (name, args, result) => spells(name, result) && args.some((arg) => arg.kind.endsWith('time')),
  ],
  [
    'the names of months and days are in English in every language',
    (name, [, format]) => name.startsWith('format-date') && /%[ab]/.test(format!.constant ?? ''),
  ],
  [
    'a number of days is read as the date that it counts, where ODK Web Forms gives nothing',
    (name, [date]) =>
      date?.kind === 'number' &&
      (name.startsWith('format-date') || (/date(-time)?$/.test(name) && !!date.isAnswer)),
  ],
  [
    'a month from the 29th, 30th or 31st is whole only once that day has come or passed',
    (name) => /difference-in-(months|years)$/.test(name),
  ],
  ['an empty item of a list in a text is not counted', (name) => /^(count-items|item-at)$/.test(name)],
  ['`once` is worked out again whenever an answer changes', (name) => name === 'once'],
  [SEARCHING_PATTERN, (name, [, source]) => name === 'regex' && !patternsOf(source!.constant!).isAnchored],
  [
    BARE_ANSWER,
    (name, args) =>
      /^(and|or|not|boolean|if)$/.test(name) &&
      args.slice(0, name === 'if' ? 1 : 2).some((arg) => arg.isAnswer),
  ],
];

/** For a call that has been translated. */
export function differencesOf(name: string, args: Fragment[], result: Fragment): string[] {
  return DIFFERENCES.filter(([, isFound]) => isFound(name, args, result)).map(([cause]) => cause);
}
