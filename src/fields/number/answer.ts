import type { AnswerType } from '../../engine/answer-type.ts';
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

/** A count of the smallest decimal unit that a number can have. A script's 0.1 + 0.2 has noise after 15 digits. */
function inUnits(value: number): bigint {
  const [, whole, fraction, exponent] = /(.?\d)\.?(\d*)e(.*)/.exec(
    value.toExponential(value % 1 ? 14 : undefined),
  )!;
  return BigInt(whole! + fraction!) * 10n ** BigInt(Number(exponent) - fraction!.length + 340);
}

export const number: AnswerType<number, 'number'> = {
  schema: numberSchema,
  read: readNumber,
  // Steps count from `min`, as in HTML, and 0.3 is three steps of 0.1: `multipleOf` can do neither.
  check: (value, { min = 0, step }) =>
    STEPPED_NUMBERS && step && (inUnits(value) - inUnits(min)) % inUnits(step) ? ['step', step] : undefined,
};
