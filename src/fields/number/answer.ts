import type { AnswerType } from '../../engine/answer-type.ts';
import { decimalOf, plus, remainder, type Decimal } from '../../engine/decimal.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import type { Field } from '../../engine/form.ts';
import type { JsonSchema } from '../../engine/keywords.ts';
import { STEPPED_NUMBERS } from '../../engine/uses.ts';
import { parseNumber } from './parse.ts';

export function numberSchema({ min, max }: { min?: number; max?: number }): JsonSchema {
  return { type: 'number', minimum: min, maximum: max };
}

export function readNumber(raw: unknown, _field: Field, { numbers }: LocalisedForm): unknown {
  return typeof raw === 'string' ? (parseNumber(raw, numbers) ?? raw) : raw;
}

/** A script's 0.1 + 0.2 has noise after 15 digits. */
function withoutNoise(value: number): Decimal {
  return decimalOf(value % 1 ? Number(value.toPrecision(15)) : value);
}

function isOffStep(value: number, min: number, step: number): boolean {
  return remainder(plus(withoutNoise(value), withoutNoise(-min)), withoutNoise(step))!.digits !== 0n;
}

export const number: AnswerType<number, 'number'> = {
  schema: numberSchema,
  read: readNumber,
  // Steps count from `min`, as in HTML, and 0.3 is three steps of 0.1: `multipleOf` can do neither.
  check: (value, { min = 0, step }) =>
    STEPPED_NUMBERS && step && isOffStep(value, min, step) ? ['step', step] : undefined,
};
