/** Makes one value fit another where the meaning is plain, and refuses where it is not. */
import type { AnswerType } from '../../engine/answer-type.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import type { Expression } from '../../engine/expression.ts';
import type { Field } from '../../engine/form.ts';
import { checkKeywords } from '../../engine/keywords.ts';
import * as moments from '../../fields/date/answer.ts';
import { code } from '../../syntax/phrases.ts';
import { isLiteral, Mistake, type Literal } from '../../syntax/expression/term.ts';
import {
  describe,
  findValue,
  isMoment,
  isNumeral,
  NOUNS,
  suggestValue,
  type Type,
  type Typed,
} from './types.ts';

const EXAMPLES: Partial<Record<Type['kind'], string>> = {
  number: '18',
  boolean: 'true',
  date: "'2027-03-01'",
  time: "'18:30'",
  datetime: "'2027-03-01T18:30'",
};

function onScale([min, max]: [number, number]): string {
  return `use a whole number from ${min} to ${max}`;
}

export function asBoolean(value: Typed): Expression {
  if (value.type.kind === 'boolean') return value.tree;
  const { term, type } = value;
  const isKey = !isLiteral(term) && term.operator === 'get';
  const fix = isKey
    ? `write ${code(`answered(${term.args.length === 1 ? type.key! : '…'})`)}, or compare it with a value`
    : "write a whole comparison, such as `role == 'staff'` or `role in ['staff', 'student']`";
  throw new Mistake(term.at, `${describe(value)}, but a condition must be true or false`, fix);
}

function numberAdvice({ kind, values, key }: Type): string {
  if (kind === 'list' || kind === 'matrix') return 'use `count(…)` or `sum(…)`';
  if (kind === 'boolean') return 'write `if(condition, 1, 0)`';
  if (kind === 'date' || kind === 'datetime')
    return 'use `days(from, to)` for the days between dates, `addDays(date, n)` for a later one, or `age(…)` for years';
  if (kind !== 'text' || !key) return 'use a number';
  return values
    ? `give every option of ${code(key)} a number as its value`
    : `make ${code(key)} a \`number\``;
}

export function mustBeNumeric(value: Typed, type = value.type): void {
  if (type.kind === 'number' || type.numeric) return;
  const what = type === value.type ? describe(value) : `${describe(value)} that holds ${NOUNS[type.kind]}`;
  throw new Mistake(value.term.at, `${what}, but a number is needed here`, numberAdvice(type));
}

/** Adding zero turns text into a number when the form runs. */
export function asNumber(value: Typed): Expression {
  mustBeNumeric(value);
  if (value.type.kind === 'number') return value.tree;
  return isLiteral(value.term) ? Number(value.term.value) + 0 : ['add', value.tree, 0];
}

/** Read as an answer is, so that both are spelt alike. */
function readMoment(typed: string, kind: 'date' | 'time' | 'datetime'): string | undefined {
  const type: AnswerType = moments[kind];
  // Unlike an answer, a literal may be in any year.
  const field = { type: kind, min: kind === 'time' ? undefined : '0001-01-01' } as Field;
  const value = type.read(typed, field, {} as LocalisedForm) as string;
  const isValid = !checkKeywords(type.schema(field), value, type.format) && !type.check?.(value, field);
  return isValid ? value : undefined;
}

function convert({ value, typed }: Literal, { kind }: Type): Literal['value'] | undefined {
  if (kind === 'text') return typed;
  if (kind === 'number') return typeof value === 'number' || isNumeral(typed) ? Number(value) + 0 : undefined;
  if (kind === 'boolean') return /^(true|false|yes|no)$/i.test(typed) ? /^[ty]/i.test(typed) : undefined;
  return kind === 'date' || kind === 'time' || kind === 'datetime' ? readMoment(typed, kind) : undefined;
}

/** A literal as a value of `type`, whether or not the field can hold it. */
export function literalAs(literal: Literal, type: Type): Literal['value'] {
  const { at, typed } = literal;
  const value = convert(literal, type);
  if (value !== undefined) return value;
  const owner = type.key ? `, which ${code(type.key)} is` : '';
  const example = code(EXAMPLES[type.kind] ?? '');
  const fix = type.range
    ? onScale(type.range)
    : `write it like ${example}${isMoment(type) ? ', and check each part' : ''}`;
  throw new Mistake(at, `${code(typed)} is not ${NOUNS[type.kind]}${owner}`, fix);
}

/** A literal as a value that a field of `type` can be equal to. */
export function literalOf(literal: Literal, type: Type): Literal['value'] {
  const { at, typed } = literal;
  const { key, call, values, range } = type;
  if (key && typed.trim() === '' && !values?.includes(typed)) {
    throw new Mistake(at, 'an answer is never empty text', `test it with ${code(`answered(${key})`)}`);
  }
  const value = literalAs(literal, type);
  const name = key ?? call;
  const owner = name ? code(name) : 'this';
  if (range && !(Number.isInteger(value) && Number(value) >= range[0] && Number(value) <= range[1])) {
    throw new Mistake(at, `${code(typed)} is not on the scale of ${owner}`, onScale(range));
  }
  const known = values ? findValue(typed, values) : value;
  if (known !== undefined) return known;
  const meant = type.labels?.get(typed);
  const fix = meant
    ? `that is its label; write its value, ${code(`'${meant}'`)}`
    : suggestValue(typed, values!);
  throw new Mistake(at, `${code(typed)} is not a value of ${owner}`, fix);
}

export function mismatch(left: Typed, right: Typed, fix?: string): Mistake {
  const values = left.type.values ?? right.type.values;
  const advice = values ? `put a value in quotes: ${suggestValue('', values)}` : 'use two of one kind';
  return new Mistake(left.term.at, `${describe(left)}, but ${describe(right)}`, fix ?? advice);
}
