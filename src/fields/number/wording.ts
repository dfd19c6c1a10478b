import type { BrokenRule } from '../../engine/faults.ts';
import type { FieldOf } from '../../engine/form.ts';
import { checkKeywords } from '../../engine/keywords.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import { AS_QUOTED } from '../../engine/plurals.ts';
import type { Wording } from '../traits.ts';
import { number } from './answer.ts';
import { formatNumber, formatterOf } from './format/show.ts';

/** Each shows how a decimal is written. */
const USUAL_EXAMPLES = [1234.5, 12.5, 2.5, 0.5];

function passes(value: number, field: FieldOf<'number'>): boolean {
  return !checkKeywords(number.schema(field), value) && !number.check!(value, field);
}

/** Whether the field's `format` shows every digit of it. */
function isShownWhole(value: number, { format }: FieldOf<'number'>, locale: string): boolean {
  const decimals = format && formatterOf(format, locale, 100).resolvedOptions().maximumFractionDigits;
  return decimals === undefined || Number(value.toFixed(decimals)) === value;
}

/** A short number that the field takes. */
function exampleFor(field: FieldOf<'number'>, locale: string): number | undefined {
  const { min, max, step } = field;
  const middle = min !== undefined && max !== undefined ? [min / 2 + max / 2] : [];
  const onStep = (value: number): number =>
    step ? (min ?? 0) + Math.floor((value - (min ?? 0)) / step + 1e-9) * step : value;
  const bounds = [min, max].filter((bound) => bound !== undefined);
  const passing = [...USUAL_EXAMPLES, 12, ...middle, ...bounds]
    .map((value) => Number(onStep(value).toPrecision(15)))
    .concat(bounds)
    .filter((value) => passes(value, field));
  return passing.find((value) => isShownWhole(value, field, locale)) ?? passing[0];
}

/** A bound is never rounded, as the rounded one might not pass. */
function inFormat(bound: unknown, field: FieldOf<'number'>, locale: string): string | undefined {
  return field.format && typeof bound === 'number' && isShownWhole(bound, field, locale)
    ? formatNumber(bound, field.format, locale, 100)
    : undefined;
}

export function numberWording(
  field: FieldOf<'number'>,
  { locale }: LocalisedForm,
  [code, limit]: BrokenRule,
): Wording {
  const { min = 0, step } = field;
  const slots = {
    example: exampleFor(field, locale)?.toLocaleString(locale, { ...AS_QUOTED, useGrouping: false }),
    limit: inFormat(limit, field, locale),
    min: inFormat(min, field, locale) ?? min,
  };
  const isWhole = step === 1 && Number.isInteger(min);
  if (isWhole && (code === 'invalid' || code === 'step')) return { name: 'number.whole', ...slots };
  // Steps of 2 from 1 are the odd numbers, which “in steps of 2” does not say.
  const isShifted = code === 'step' && number.check!(0, field);
  return isShifted ? { name: 'number.stepFrom', ...slots } : slots;
}
