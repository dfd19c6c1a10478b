import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Option } from '../../../engine/form.ts';
import { clearButton, dropdown } from '../../../markup/choices.ts';
import { pipedText } from '../../../markup/piping.ts';
import { describedBy, type Question } from '../../../markup/question.ts';

/**
 * A range always has a value, so it cannot hold "no answer", and has no name. A dropdown of the points holds the answer.
 * It is the control that shows with scripts off; the script puts the range in its place.
 */
export function slider(question: Question<'scale' | 'satisfaction' | 'nps'>, points: Option[]): Element {
  const { field, messages, slot } = question;
  const { min, max, step } = field;
  const range = h('input', {
    type: 'range',
    min,
    max,
    step,
    disabled: field.locked,
    // A browser that refills it after Back or a reload would send an event, as if it had been moved.
    autoComplete: ['off'],
    ariaDescribedBy: describedBy(question),
  });
  const ends = [points[0]!, points.at(-1)!].map(({ value, label = value }) =>
    h('span', pipedText(label, slot.scope)),
  );
  const box = dropdown(question, points);
  const track = h(
    'div.aw-slider',
    { hidden: true, dataUnanswered: messages.unanswered },
    // A screen reader has all these words from the range itself.
    h('div.aw-reading', { ariaHidden: 'true' }, h('b'), h('span', messages.slide)),
    range,
    h('div.aw-slider-ends', { ariaHidden: 'true' }, ends),
  );
  box.children.push(...h('div', track, clearButton(question)).children);
  return box;
}
