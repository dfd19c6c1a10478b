import { h } from 'hastscript';
import { choiceControls, clearButton } from '../../render/choices.ts';
import { grouped, type FieldRenderer } from '../../render/question.ts';

/** Takes the names of the built-in labels for the two ends. */
function scaleRenderer(lowMessage = '', highMessage = ''): FieldRenderer {
  return (question) => {
    const { field, messages } = question;
    const [min, max] = [Number(field.min), Number(field.max)];
    const low = field.minLabel ?? messages[lowMessage];
    const high = field.maxLabel ?? messages[highMessage];
    const points = Array.from({ length: max - min + 1 }, (_, index) => {
      const value = String(min + index);
      const end = { [min]: low, [max]: high }[min + index];
      return { value, label: end ? h('span', value, h('span.aw-unseen', `, ${end}`)) : value };
    });
    // A screen reader hears the ends in the two labels; this row is for the eye.
    const ends = h(
      'div.aw-ends',
      { ariaHidden: 'true' },
      h('span', low && `${min} – ${low}`),
      h('span', high && `${max} – ${high}`),
    );
    return grouped(
      question,
      h('div.aw-scale', choiceControls(question, 'radio', points)),
      (low ?? high) ? ends : null,
      clearButton(question),
    );
  };
}

export const scale = scaleRenderer();
export const satisfaction = scaleRenderer('satisfactionLow', 'satisfactionHigh');
export const nps = scaleRenderer('npsLow', 'npsHigh');
