/** The ways in which a menu can ask about an answer. */
import { isMoment, isSingle } from '../../definition/expression/types.ts';
import type { Band } from '../../fields/traits.ts';
import type { Subject } from './subjects.ts';

export interface Comparison {
  name: string;
  /** They follow the question's label. */
  words: string;
  /** One answer, any of several, or a number that is worked out from the answer. */
  takes?: 'one' | 'several' | 'number';
  /** `values` are literals. */
  write(source: string, values: string[]): string;
}

function infix(
  name: string,
  words: string,
  operator: string,
  takes: Comparison['takes'] = 'one',
): Comparison {
  return { name, words, takes, write: (source, [value]) => `${source} ${operator} ${value}` };
}

function listed(values: string[]): string {
  return values.length > 1 ? `[${values.join(', ')}]` : values[0]!;
}

function among(name: string, words: string, one: string, several: string): Comparison {
  const write: Comparison['write'] = (source, values) =>
    `${source} ${values.length > 1 ? several : one} ${listed(values)}`;
  return { name, words, takes: 'several', write };
}

function including(name: string, words: string, operator: string): Comparison {
  return {
    name,
    words,
    takes: 'several',
    write: (source, values) => `${listed(values)} ${operator} ${source}`,
  };
}

function measured(call: 'count' | 'sum', words: string): Comparison[] {
  return Object.entries({ least: '>=', most: '<=' }).map(([end, operator]) => ({
    name: `${call}-${end}`,
    words: `${words} at ${end}`,
    takes: 'number',
    write: (source, [value]) => `${call}(${source}) ${operator} ${value}`,
  }));
}

const IS_NOT = infix('not', 'is not', '!=');
const IS = infix('is', 'is', '==');
const CHOSEN = [among('is', 'is', '==', 'in'), among('not', 'is not', '!=', 'not in')];
const INCLUDED = [including('has', 'includes', 'in'), including('lacks', 'does not include', 'not in')];
const FIRST: Comparison = {
  name: 'first',
  words: 'has in first place',
  takes: 'one',
  write: (source, [value]) => `${source}[0] == ${value}`,
};

const NUMBERS = [
  infix('most', 'is at most', '<=', 'number'),
  infix('least', 'is at least', '>=', 'number'),
  infix('below', 'is less than', '<', 'number'),
  infix('above', 'is more than', '>', 'number'),
];

const MOMENTS = [
  infix('least', 'is no earlier than', '>='),
  infix('most', 'is no later than', '<='),
  infix('below', 'is before', '<'),
  infix('above', 'is after', '>'),
];

const TICKS: Comparison[] = [
  { name: 'ticked', words: 'is ticked', write: (source) => `${source} == true` },
  { name: 'unticked', words: 'is not ticked', write: (source) => `not ${source}` },
];

const ANSWERED: Comparison[] = [
  { name: 'answered', words: 'is answered', write: (source) => `answered(${source})` },
  { name: 'unanswered', words: 'is not answered', write: (source) => `not answered(${source})` },
];

export function writeBand({ source, type, many }: Subject, { from, to }: Band): string {
  const points = listed(Array.from({ length: to - from + 1 }, (_, index) => String(from + index)));
  if (many) return `${points} in ${source}`;
  if (from === type.range?.[0]) return `${source} <= ${to}`;
  return to === type.range?.[1] ? `${source} >= ${from}` : `${source} in ${points}`;
}

function ofBands(subject: Subject): Comparison[] {
  return (subject.bands ?? []).map((band) => ({
    name: band.name,
    words: `${subject.many ? 'includes' : 'is'} a ${band.name} (${band.from}–${band.to})`,
    write: () => writeBand(subject, band),
  }));
}

function ofValues({ type, many }: Subject): Comparison[] {
  if (many) {
    return [
      ...(many === 'ranked' ? [FIRST] : []),
      ...(isSingle(type) ? INCLUDED : []),
      ...(type.kind === 'number' ? measured('sum', 'adds up to') : []),
      ...measured('count', 'numbers'),
    ];
  }
  if (type.box) return TICKS;
  if (type.kind === 'boolean') return [IS, IS_NOT];
  if (type.kind === 'number') return [IS, IS_NOT, ...NUMBERS];
  if (isMoment(type)) return [IS, IS_NOT, ...MOMENTS];
  if (type.kind !== 'text') return [];
  return [
    ...(type.values ? CHOSEN : [infix('is', 'is exactly', '=='), IS_NOT]),
    ...(type.numeric ? NUMBERS : []),
  ];
}

/** Those that suit its type, the likeliest first. */
export function comparisonsFor(subject: Subject): Comparison[] {
  return [...ofBands(subject), ...ofValues(subject), ...ANSWERED];
}
