import type { Element } from 'hast';
import { h } from 'hastscript';
import { piped } from '../../engine/judge.ts';
import { choiceControls, clearButton, dropdown } from '../../markup/choices.ts';
import { pipedText } from '../../markup/piping.ts';
import { grouped, unseen, type FieldRenderer } from '../../markup/question.ts';
import { pointsOf } from './points.ts';
import { slider } from './slider/render.ts';
import { stars } from './stars/render.ts';

/** By the number of points. */
const FACES: Record<number, string[]> = {
  2: ['🙁', '🙂'],
  3: ['🙁', '😐', '🙂'],
  4: ['😠', '🙁', '🙂', '😀'],
  5: ['😠', '🙁', '😐', '🙂', '😀'],
};

/** Takes the names of the built-in labels for the two ends. */
function scaleRenderer(lowMessage = '', highMessage = ''): FieldRenderer<'scale' | 'satisfaction' | 'nps'> {
  return (question) => {
    const { field, messages, slot } = question;
    if (field.display === 'stars') return stars(question);
    const { min, max } = field;
    const low = field.minLabel ?? messages[lowMessage];
    const high = field.maxLabel ?? messages[highMessage];
    const points = pointsOf(field).map((point) => ({
      value: String(point),
      end: { [min]: low, [max]: high }[point],
    }));
    if (field.display === 'dropdown' || field.display === 'slider') {
      const options = points.map(({ value, end }) => ({ value, label: end && `${value} – ${end}` }));
      return field.display === 'slider' ? slider(question, options) : dropdown(question, options);
    }
    const faces = field.display === 'emoji' ? FACES[points.length] : undefined;
    const choices = points.map(({ value, end }, index) => {
      const words = end ? `, ${piped(end, slot.scope)}` : '';
      if (!faces) return { value, label: end ? h('span', value, unseen(words)) : value };
      const face = h('span.aw-face', { ariaHidden: 'true' }, faces[index]);
      return { value, label: h('span', face, unseen(value + words)) };
    });
    const endLabel = (point: number, text?: string): Element =>
      h('span', text && pipedText(faces ? text : `${point} – ${text}`, slot.scope));
    // A screen reader hears the ends in the two labels; this row is for the eye.
    const ends = h('div.aw-ends', { ariaHidden: 'true' }, endLabel(min, low), endLabel(max, high));
    const radios = h('div.aw-scale', choiceControls(question, 'radio', choices));
    return grouped(question, radios, (low ?? high) ? ends : null, clearButton(question));
  };
}

export const scale = scaleRenderer();
export const satisfaction = scaleRenderer('satisfactionLow', 'satisfactionHigh');
export const nps = scaleRenderer('npsLow', 'npsHigh');
