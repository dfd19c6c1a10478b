/** What an answer or an expression may hold. */
import type { Expression } from '../../engine/expression.ts';
import type { Field, Text } from '../../engine/form.ts';
import type { ValueShape } from '../../fields/traits.ts';
import { shapeOf } from '../../fields/types.ts';
import { definitionOf } from '../field.ts';
import type { Report } from '../../syntax/report.ts';
import type { Node } from '../../syntax/node.ts';
import { code, either, guess } from '../../syntax/phrases.ts';
import type { OutlineField, Level, Outline, Viewpoint } from './outline.ts';
import { isLiteral, Mistake, type Term } from '../../syntax/expression/term.ts';
import { listOfRows } from '../../fields/list/option-list.ts';

export interface Type extends ValueShape {
  /** The field that it comes from, for messages. */
  key?: string;
  /** Or the function, such as `outcome()`. */
  call?: string;
  /** All that a text can be, where that is known. */
  values?: string[];
  /** Options' values by their labels, which authors take for the values. */
  labels?: Map<Text, string>;
  item?: Type;
  rows?: string[];
  /** Of a choice from a file. Empty where the file is not at hand. */
  headings?: string[];
  /** Of an instance of a repeat. */
  members?: Level;
}

/** A checked part of an expression. Its tree has any conversion that the check added. */
export interface Typed {
  term: Term;
  tree: Expression;
  type: Type;
}

/** Where an expression stands, and what is known there. */
export interface Context {
  outline: Outline;
  view: Viewpoint;
  /** Has no entry for a field with a fault that hides its type. */
  types: Map<OutlineField, Type>;
  /** The response is stored by then, so it has an `outcome()`. */
  isSent?: true;
}

export const NOUNS: Record<Type['kind'], string> = {
  number: 'a number',
  text: 'text',
  boolean: 'true or false',
  date: 'a date',
  time: 'a time',
  datetime: 'a date and time',
  list: 'a list',
  matrix: 'a matrix',
  file: 'a file',
  record: 'a set of parts',
  instance: 'an instance of a repeat',
};

const LISTED_VALUES = 8;

export function isNumeral(text: string): boolean {
  return /^[+-]?(\d+(\.\d*)?|\.\d+)$/.test(text) && Number.isFinite(Number(text));
}

export function isMoment({ kind }: Type): boolean {
  return kind === 'date' || kind === 'time' || kind === 'datetime';
}

export function isSingle(type: Type): boolean {
  return isMoment(type) || ['number', 'text', 'boolean'].includes(type.kind);
}

export function choiceOf(values: string[] | undefined, key?: string): Type {
  return { kind: 'text', key, values, numeric: values?.every(isNumeral) ?? true };
}

/** Such as "`age` is a number". */
export function describe({ term, type }: Typed): string {
  if (isLiteral(term)) {
    return `${code(typeof term.value === 'string' ? `'${term.value}'` : term.typed)} is ${NOUNS[type.kind]}`;
  }
  const parts = term.operator === 'get' ? term.args.filter(isLiteral) : [];
  const path = parts.map(({ value }) => (typeof value === 'number' ? `[${value}]` : `.${value}`)).join('');
  const name = path.slice(1) || type.call;
  return `${name ? code(name) : 'this'} is ${NOUNS[type.kind]}`;
}

/** The fix for a value that is not one of `values`. */
export function suggestValue(typed: string, values: string[]): string {
  const sameNumber = isNumeral(typed) ? values.find((value) => Number(value) === Number(typed)) : undefined;
  const likely = sameNumber ?? (typed.length > 2 && values.length > 0 ? guess(typed, values) : undefined);
  if (likely !== undefined) return `did you mean ${code(`'${likely}'`)}?`;
  const shown = either(values.slice(0, LISTED_VALUES).map((value) => `'${value}'`));
  return `use ${values.length > LISTED_VALUES ? 'a value such as ' : ''}${shown}`;
}

/** The value as the field spells it, which may differ in Unicode normalisation. */
export function findValue(typed: string, values: string[]): string | undefined {
  if (values.includes(typed)) return typed;
  const normal = typed.normalize();
  return values.find((value) => value.normalize() === normal);
}

/** Absent when the reader dropped a faulty one, since a rule may rightly name that one. */
function valuesOf(
  field: Field<Text>,
  key: 'options' | 'rows' | 'columns',
  report: Report,
): string[] | undefined {
  const values = field[key]?.map((option) => option.value);
  const written = report.placeOf(field, key) as Partial<Node>;
  const expected = written.kind === 'list' ? written.items!.length : 1;
  return values && values.length >= expected ? values : undefined;
}

/** Absent for a field with no answer or no valid type, and for a calculated one, whose rule decides. */
export function typeOfAnswer({ field, inner }: OutlineField, report: Report): Type | undefined {
  const { key } = field;
  function complete(shape: ValueShape): Type {
    const { kind, among, item } = shape;
    if (kind === 'text' && field.optionsFrom) {
      // A stored definition has been checked, and a filter should not wait for each version's file.
      if (!report.files.contents.has(field.optionsFrom.file.digest))
        return { ...choiceOf(undefined, key), among: 'options', headings: [] };
      const list = listOfRows({ ...field.optionsFrom, label: undefined });
      const values = [...list.values(), ...field.options.map(({ value }) => value)];
      return { ...choiceOf(values, key), among: 'options', headings: list.headings };
    }
    return {
      ...shape,
      key,
      item: item && complete(item),
      rows: kind === 'matrix' ? valuesOf(field, 'rows', report) : undefined,
      members: kind === 'instance' ? inner : undefined,
      ...(among && {
        ...choiceOf(valuesOf(field, among, report), key),
        labels: new Map(field[among]?.map(({ value, label }) => [label ?? value, value])),
      }),
    };
  }
  const shape = definitionOf(field) && shapeOf(field);
  return shape && complete(shape);
}

/** The row of a matrix that `typed` names. Throws a `Mistake`. */
export function rowOf({ key = '', rows }: Type, typed: string, at: number): string {
  const row = rows ? findValue(typed, rows) : typed;
  if (row !== undefined) return row;
  throw new Mistake(at, `${code(key)} has no row ${code(typed)}`, suggestValue(typed, rows!));
}
