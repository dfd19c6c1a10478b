import { h } from 'hastscript';
import type { FieldOf } from '../../engine/form.ts';
import { describedBy, type FieldRenderer } from '../../markup/question.ts';
import { inputRenderer } from '../text/render.ts';
import { signOf } from './format/show.ts';

/** An iPhone's number pads have no minus sign, so a field that names a negative bound keeps the full keyboard. */
function inputMode({ min = 0, max = 0, step }: FieldOf<'number'>): string | undefined {
  if (min < 0 || max < 0) return undefined;
  return Number.isInteger(step) && Number.isInteger(min) ? 'numeric' : 'decimal';
}

/** Not `type="number"`, which drops what it cannot read and changes under the scroll wheel. */
export const number: FieldRenderer<'number'> = (question) => {
  const { field, id, slot } = question;
  const input = { type: 'text', className: ['aw-short'], inputMode: inputMode(field) };
  const sign = field.format && signOf(field.format, slot.scope.localised.locale);
  if (!sign) return inputRenderer(input)(question);
  const signId = `${id}-sign`;
  const frame = inputRenderer({ ...input, ariaDescribedBy: [signId, ...describedBy(question)] })(question);
  const parts = frame.children.slice(0, -1);
  const pair = [h('span.aw-sign', { id: signId }, sign.text), frame.children.at(-1)];
  return h('div.aw-field.aw-amount', ...parts, ...(sign.isFirst ? pair : pair.reverse()));
};
