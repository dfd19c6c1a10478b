import { display } from '../../../engine/display.ts';
import type { Answer } from '../../../engine/submission.ts';
import type { ComposedType } from '../../../engine/verdict.ts';
import { formatNumber } from '../../number/format/show.ts';
import { calculated as plain } from '../answer.ts';

export const calculated: ComposedType<'calculated'> = {
  ...plain,
  display: (value, field, localised) =>
    field.format && typeof value === 'number'
      ? formatNumber(value, field.format, localised.locale, 1)
      : display({ field }, value as Answer, localised),
};
