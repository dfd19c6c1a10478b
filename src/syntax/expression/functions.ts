/** Every function of the language, for the parser, the type check and the builder. */
import type { Operator } from '../../engine/expression.ts';

/** `numbers` may be a list or a matrix too. `text` may be a number or a date, which it spells. */
export type Parameter = 'number' | 'numbers' | 'date' | 'text';

export interface Signature {
  operator: Operator;
  least: number;
  most: number;
  /** The last one stands for any more. Without them, the function has a check of its own. */
  takes?: Parameter[];
  /** Absent where the arguments decide. */
  gives?: 'number' | 'boolean' | 'text' | 'date';
  usage: string;
  /** What the builder says of it. Without one, the builder does not offer it. */
  caption?: string;
}

type Row = [usage: string, caption: string];

function plain(operator: Operator, takes: Parameter[], gives: Signature['gives'], row: Row): Signature {
  return { operator, least: takes.length, most: takes.length, takes, gives, usage: row[0], caption: row[1] };
}

function overMany(operator: Operator, row: Row): Signature {
  return { ...plain(operator, ['numbers'], 'number', row), most: Infinity };
}

function special(
  operator: Operator,
  counts: [number, number],
  gives: Signature['gives'],
  row: Row,
): Signature {
  return { operator, least: counts[0], most: counts[1], gives, usage: row[0], caption: row[1] };
}

export const FUNCTIONS: Record<string, Signature> = {
  answered: special('answered', [1, 1], 'boolean', ['answered(phone)', 'Whether it has an answer']),
  count: special('count', [1, 1], 'number', ['count(guests)', 'How many choices, files or entries']),
  if: special('choose', [2, 3], undefined, [
    'if(condition, then, otherwise)',
    'If this, then that, or else another',
  ]),
  label: special('label', [1, 1], 'text', ['label(size)', 'The words of a choice']),
  index: special('index', [0, 0], 'number', ['index()', 'Which entry this is; the first is 0']),
  at: special('at', [2, 2], undefined, ['at(guests.age, place)', 'The item at a place; the first is 0']),
  distinct: special('distinct', [1, 1], undefined, ['distinct(guests.name)', 'A list with each value once']),
  lookup: special('lookup', [3, 3], undefined, [
    "lookup(size, ['small', 'large'], [5, 8])",
    'The result that goes with an answer',
  ]),
  outcome: { operator: 'outcome', least: 0, most: 0, gives: 'text', usage: 'outcome()' },

  sum: overMany('sum', ['sum(adults, children)', 'The total']),
  mean: overMany('mean', ['mean(guests.age)', 'The average']),
  min: overMany('min', ['min(nights, 7)', 'The smallest']),
  max: overMany('max', ['max(guests.age)', 'The largest']),
  round: {
    ...plain('round', ['number', 'number'], 'number', ['round(price, 2)', 'The nearest whole number']),
    least: 1,
  },
  floor: plain('floor', ['number'], 'number', ['floor(nights / 7)', 'Rounded down']),
  ceil: plain('ceil', ['number'], 'number', ['ceil(people / 4)', 'Rounded up']),
  trunc: plain('trunc', ['number'], 'number', ['trunc(balance)', 'Without its decimals']),
  abs: plain('abs', ['number'], 'number', ['abs(paid - price)', 'Without its minus sign']),
  mod: plain('mod', ['number', 'number'], 'number', ['mod(nights, 7)', 'What is left after dividing']),
  pow: plain('pow', ['number', 'number'], 'number', ['pow(height, 2)', 'A number to a power']),
  sqrt: plain('sqrt', ['number'], 'number', ['sqrt(area)', 'The square root']),
  number: special('toNumber', [1, 1], 'number', ['number(code)', 'The number that a text spells']),

  today: plain('today', [], 'date', ['today()', 'Today’s date']),
  age: { ...plain('age', ['date', 'date'], 'number', ['age(born)', 'Years since a date']), least: 1 },
  days: plain('days', ['date', 'date'], 'number', ['days(arrive, leave)', 'Days from one date to another']),
  addDays: plain('addDays', ['date', 'number'], 'date', ['addDays(arrive, 7)', 'A date, some days later']),
  year: plain('year', ['date'], 'number', ['year(born)', 'The year of a date']),
  month: plain('month', ['date'], 'number', ['month(born)', 'The month of a date, 1 to 12']),
  day: plain('day', ['date'], 'number', ['day(born)', 'The day of the month']),
  date: special('toDate', [1, 3], 'date', [
    'date(2027, 3, 1)',
    'The date that a text or three numbers spell',
  ]),

  concat: {
    ...plain('concat', ['text'], 'text', ["concat(first, ' ', last)", 'Texts, one after another']),
    most: Infinity,
  },
  join: special('join', [2, 2], 'text', ["join(guests.name, ', ')", 'A list as one text']),
  split: plain('split', ['text', 'text'], undefined, ["split(tags, ',')", 'A text as a list']),
  length: plain('length', ['text'], 'number', ['length(comment)', 'How many characters']),
  lower: plain('lower', ['text'], 'text', ['lower(code)', 'In small letters']),
  upper: plain('upper', ['text'], 'text', ['upper(code)', 'In capitals']),
  trim: plain('trim', ['text'], 'text', ['trim(code)', 'Without spaces at either end']),
  substring: {
    ...plain('substring', ['text', 'number', 'number'], 'text', [
      'substring(code, 0, 2)',
      'A part of a text',
    ]),
    least: 2,
  },
  contains: plain('contains', ['text', 'text'], 'boolean', [
    "contains(comment, 'refund')",
    'Whether a text has another in it',
  ]),
  startsWith: plain('startsWith', ['text', 'text'], 'boolean', [
    "startsWith(postcode, 'SW')",
    'Whether a text starts with another',
  ]),
  endsWith: plain('endsWith', ['text', 'text'], 'boolean', [
    "endsWith(email, '.org')",
    'Whether a text ends with another',
  ]),
  matches: special('matches', [2, 2], 'boolean', [
    "matches(code, '[A-Z]{2}\\d+')",
    'Whether a text fits a pattern',
  ]),
};

/** What other tools call them. */
export const FUNCTION_SYNONYMS = {
  iif: 'if',
  len: 'length',
  now: 'today',
  total: 'sum',
  avg: 'mean',
  average: 'mean',
  ceiling: 'ceil',
  int: 'trunc',
  power: 'pow',
  datediff: 'days',
  dateadd: 'addDays',
  substr: 'substring',
  includes: 'contains',
  regex: 'matches',
  position: 'index',
};

const BY_OPERATOR = new Map(
  Object.entries(FUNCTIONS).map(([name, each]) => [each.operator, { ...each, name }]),
);

/** Nothing for an operator that is not written as a function. */
export function functionOf(operator: Operator): (Signature & { name: string }) | undefined {
  return BY_OPERATOR.get(operator);
}
