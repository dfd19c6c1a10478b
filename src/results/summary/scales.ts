/** Whether the answers to two versions of a question mean the same, and so may be added up. */
import type { Field, Option } from '../../engine/form.ts';
import { shapeOf, traitsOf } from '../../fields/types.ts';
import { rankingLength } from './ranking.ts';
import { clip } from './tally.ts';

const wordsOf = ({ value, label = value }: Option): string => label.trim().toLowerCase();

/** The values that have words. Both ends of a scale are among them, with words or without. */
function pointsOf(field: Field): Option[] {
  const range = shapeOf(field)?.range;
  if (!range) return field.columns ?? field.options ?? [];
  const ends = traitsOf(field).ends?.(field);
  return range.map(String).map((value) => ends?.find((end) => end.value === value) ?? { value });
}

/** Rewording changes nothing. But where a value's words went to another value, the scale was turned or shifted. */
function hasMovedWords(one: Field, other: Field): boolean {
  const wordsByValue = new Map(pointsOf(other).map((point) => [point.value, wordsOf(point)]));
  const allWords = new Set(wordsByValue.values());
  return pointsOf(one).some((point) => {
    const words = wordsByValue.get(point.value);
    return words !== undefined && words !== wordsOf(point) && allWords.has(wordsOf(point));
  });
}

/** Its ends, its columns or its places. */
function extentOf(field: Field): string {
  const shape = shapeOf(field);
  const places = shape?.list === 'ranked' && rankingLength(field);
  return JSON.stringify([shape?.range, field.columns?.map(({ value }) => value).sort(), places]);
}

export function isSameScale(one: Field, other: Field): boolean {
  return extentOf(one) === extentOf(other) && !hasMovedWords(one, other);
}

export function describeScale(field: Field): string {
  const shape = shapeOf(field);
  if (shape?.list === 'ranked') {
    const [length, { length: options }] = [rankingLength(field), pointsOf(field)];
    return length < options ? `top ${length}` : `all ${length} in order`;
  }
  const points = pointsOf(field).map(({ value, label = value }) =>
    label === value ? value : `${value} (${label})`,
  );
  return clip(points.join(shape?.range ? ' to ' : ', ') || 'any number');
}
