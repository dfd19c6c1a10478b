import type { AnswerTypes } from '../engine/answer-type.ts';
import type { Field, FieldType, Text } from '../engine/form.ts';
import { assign } from './assign/index.ts';
import { boolean, consent } from './boolean/index.ts';
import { calculated } from './calculated/index.ts';
import { multiselect, select } from './choice/index.ts';
import { date, datetime, time } from './date/index.ts';
import { file } from './file/index.ts';
import { group } from './group/index.ts';
import { hidden } from './hidden/index.ts';
import { location } from './location/index.ts';
import { matrix } from './matrix/index.ts';
import { note } from './note/index.ts';
import { number } from './number/index.ts';
import { ranking } from './ranking/index.ts';
import { repeat } from './repeat/index.ts';
import { nps, satisfaction, scale } from './scale/index.ts';
import { signature } from './signature/index.ts';
import { email, tel, text, textarea, url } from './text/index.ts';
import type { Traits, TypeEntry, ValueShape } from './traits.ts';

/** Every built-in type, in the order in which authors are offered them. */
export const FIELD_TYPES: { [Type in FieldType]: TypeEntry<Type> } = {
  text,
  textarea,
  email,
  url,
  tel,
  number,
  scale,
  satisfaction,
  nps,
  select,
  multiselect,
  boolean,
  consent,
  date,
  time,
  datetime,
  matrix,
  ranking,
  file,
  signature,
  location,
  hidden,
  calculated,
  assign,
  note,
  group,
  repeat,
};

export const ANSWER_TYPES: Readonly<AnswerTypes> = Object.fromEntries(
  Object.entries(FIELD_TYPES).map(([name, { answer }]) => [name, answer]),
);

export function traitsOf({ type }: { type: FieldType }): Traits {
  return FIELD_TYPES[type];
}

export function shapeOf(field: Field<Text>): ValueShape | undefined {
  return traitsOf(field).value?.(field);
}

/** Loads one file of every folder, and gives what it exports for each type. */
export async function loadForEachType<Part>(file: 'define' | 'render'): Promise<Record<FieldType, Part>> {
  const loading = Object.entries(FIELD_TYPES).map(async ([name, entry]) => {
    const exported: Record<string, unknown> = await entry[file]();
    return [name, exported[name]];
  });
  return Object.fromEntries(await Promise.all(loading)) as Record<FieldType, Part>;
}
