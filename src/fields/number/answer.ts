import type { AnswerType } from '../../engine/answer-type.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import type { Field } from '../../engine/form.ts';
import type { JsonSchema } from '../../engine/keywords.ts';
import { parseNumber } from './parse.ts';

export function numberSchema({ min, max }: { min?: number; max?: number }): JsonSchema {
  return { type: 'number', minimum: min, maximum: max };
}

export function readNumber(raw: unknown, _field: Field, { numbers }: LocalisedForm): unknown {
  return typeof raw === 'string' ? (parseNumber(raw, numbers) ?? raw) : raw;
}

export const number: AnswerType<number, 'number'> = {
  schema: numberSchema,
  read: readNumber,
  // Steps count from `min`, as in HTML, and 0.3 is three steps of 0.1: `multipleOf` can do neither.
  check(value, { min = 0, step }) {
    if (!step) return undefined;
    const span = value - min;
    const roundingError = (Math.abs(value) + Math.abs(span)) * 1e-15;
    return Math.abs(span - Math.round(span / step) * step) > roundingError ? ['step', step] : undefined;
  },
};
