/** What the type of a field that is being written says of itself. */
import { definitionOf } from '../definition/field.ts';
import type { Field } from '../engine/form.ts';
import type { ValueShape } from '../fields/traits.ts';
import { ANSWER_TYPES, shapeOf } from '../fields/types.ts';
import type { YamlMap } from './imported.ts';

/** Whether its type has this key. */
export function takes(field: YamlMap, key: string): boolean {
  return key in (definitionOf(field)?.keys ?? {});
}

export function answerShape(field: YamlMap): Partial<ValueShape> {
  return (definitionOf(field) && shapeOf(field as unknown as Field)) ?? {};
}

/** The format that its type checks an answer for, as JSON Schema names it. */
export function formatOf(field: YamlMap): string | undefined {
  const answer = ANSWER_TYPES[String(field.type)];
  return answer?.format && answer.schema(field as unknown as Field).format;
}

export function isGroup(field: YamlMap): boolean {
  return definitionOf(field)?.members === 'shared';
}

export function isRepeated(field: YamlMap): boolean {
  return definitionOf(field)?.members === 'repeated';
}

export function hasAnswer({ type }: YamlMap): boolean {
  return !!ANSWER_TYPES[String(type)];
}

export function isFromLink({ type }: YamlMap): boolean {
  return !!ANSWER_TYPES[String(type)]?.isFromLink;
}
