import type { FieldOf } from '../../engine/form.ts';
import type { FieldRenderer } from '../../markup/question.ts';
import { inputRenderer } from '../text/render.ts';

/** An iPhone's number pads have no minus sign, so a field that names a negative bound keeps the full keyboard. */
function inputMode({ min = 0, max = 0, step }: FieldOf<'number'>): string | undefined {
  if (min < 0 || max < 0) return undefined;
  return Number.isInteger(step) && Number.isInteger(min) ? 'numeric' : 'decimal';
}

/** Not `type="number"`, which drops what it cannot read and changes under the scroll wheel. */
export const number: FieldRenderer<'number'> = (question) =>
  inputRenderer({ type: 'text', className: ['aw-short'], inputMode: inputMode(question.field) })(question);
