/** The comparisons that each kind of answer is offered, in words and as expressions. */
import type { Kind } from './subjects.ts';

/** What is filled in after the comparison. */
export type Operand = 'none' | 'one' | 'some' | 'count';

export interface Comparison {
  words: string;
  /** `x` stands for the answer and `v` for the operand. The first is written, and all are read. */
  forms: string[];
  operand: Operand;
  /** It holds while the question has no answer, which surprises people. */
  holdsIfBlank?: boolean;
}

function compare(words: string, operand: Operand, ...forms: string[]): Comparison {
  return { words, operand, forms, holdsIfBlank: /!=|not in/.test(forms[0]!) };
}

const IS = compare('is', 'one', 'x == v', 'v == x');
const IS_NOT = compare('is not', 'one', 'x != v', 'not x == v');
const ANSWERED = [
  compare('is answered', 'none', 'answered(x)'),
  compare('is not answered', 'none', 'not answered(x)'),
];
const AMONG = [compare('is any of', 'some', 'x in v'), compare('is none of', 'some', 'x not in v')];

function ordered(less: string, most: string, least: string, more: string): Comparison[] {
  return [
    compare(least, 'one', 'x >= v', 'v <= x'),
    compare(most, 'one', 'x <= v', 'v >= x'),
    compare(more, 'one', 'x > v', 'v < x'),
    compare(less, 'one', 'x < v', 'v > x'),
  ];
}

function counted(noun: string): Comparison[] {
  return [
    compare(`has at least this many ${noun}`, 'count', 'count(x) >= v'),
    compare(`has at most this many ${noun}`, 'count', 'count(x) <= v'),
    compare(`has exactly this many ${noun}`, 'count', 'count(x) == v'),
    compare(`has more ${noun} than`, 'count', 'count(x) > v'),
    compare(`has fewer ${noun} than`, 'count', 'count(x) < v'),
  ];
}

const AMOUNTS = ordered('is less than', 'is at most', 'is at least', 'is more than');
const DAYS = ordered('is before', 'is on or before', 'is on or after', 'is after');
const MOMENTS = ordered('is before', 'is at or before', 'is at or after', 'is after');
const INCLUDES = [
  compare('includes', 'one', 'v in x'),
  compare('does not include', 'one', 'v not in x'),
  compare('includes any of', 'some', 'v in x', 'x in v'),
  compare('includes none of', 'some', 'v not in x', 'x not in v'),
];
const YES = ['x', 'x == true', "x == 'yes'"];

export const COMPARISONS: Record<Kind, Comparison[]> = {
  choice: [IS, IS_NOT, ...AMONG, ...ANSWERED],
  ticked: [...INCLUDES, ...counted('choices'), ...ANSWERED],
  ranked: [compare('has in first place', 'one', 'x[0] == v'), ...INCLUDES, ...ANSWERED],
  number: [IS, IS_NOT, ...AMOUNTS, ...ANSWERED],
  scale: [...AMOUNTS, IS, IS_NOT, ...AMONG, ...ANSWERED],
  text: [...ANSWERED, IS, IS_NOT],
  numericText: [IS, IS_NOT, ...AMOUNTS, ...ANSWERED],
  boolean: [
    compare('is Yes', 'none', ...YES),
    compare('is No', 'none', 'x == false', "x == 'no'"),
    compare('is No or not answered', 'none', 'not x', 'x != true'),
    ...ANSWERED,
  ],
  box: [
    compare('is ticked', 'none', ...YES, 'answered(x)'),
    compare('is not ticked', 'none', 'not x', 'not answered(x)'),
  ],
  date: [
    ...DAYS,
    IS,
    IS_NOT,
    compare('gives an age of at least', 'count', 'age(x) >= v'),
    compare('gives an age under', 'count', 'age(x) < v'),
    ...ANSWERED,
  ],
  time: [...MOMENTS, IS, IS_NOT, ...ANSWERED],
  datetime: [...MOMENTS, IS, IS_NOT, ...ANSWERED],
  several: [...ANSWERED, ...counted('answers')],
  other: ANSWERED,
  outcome: [IS, IS_NOT, ...AMONG].map((each) => ({ ...each, holdsIfBlank: false })),
};
