import type { Element } from 'hast';
import { h, s, type Child } from 'hastscript';
import { piped } from '../../../engine/judge.ts';
import { fillCounted } from '../../../engine/plurals.ts';
import { choiceControls, clearButton } from '../../../markup/choices.ts';
import { pipedText } from '../../../markup/piping.ts';
import { grouped, unseen, type FieldRenderer, type Question } from '../../../markup/question.ts';
import { pointsOf } from '../points.ts';

const STAR = 'm12 2.6 2.9 6 6.5.9-4.7 4.6 1.1 6.5-5.8-3.1-5.8 3.1 1.1-6.5-4.7-4.6 6.5-.9z';

function star(): Element {
  const size = { viewBox: '0 0 24 24', width: 24, height: 24 };
  return s('svg', { ...size, ariaHidden: 'true' }, s('path', { d: STAR }));
}

/** Clear needs the script. Without one, a radio with no value unticks the star. */
function noAnswerRadio({ field, path, messages }: Question): Child {
  if (field.required === true || field.locked) return null;
  const radio = h('input', { type: 'radio', name: path, value: '' });
  return h('noscript', h('label.aw-no-stars', radio, messages.noChoice));
}

export const stars: FieldRenderer<'scale' | 'satisfaction' | 'nps'> = (question) => {
  const { field, messages, slot } = question;
  const { min, max, minLabel, maxLabel } = field;
  const choices = pointsOf(field).map((point) => {
    const name = fillCounted(messages.stars!, { number: point, total: max }, slot.scope.localised.locale);
    const end = { [min]: minLabel, [max]: maxLabel }[point];
    const words = end ? `${name}, ${piped(end, slot.scope)}` : name;
    return { value: String(point), label: h('span', star(), unseen(words)) };
  });
  // A screen reader hears the ends in the two labels; this row is for the eye.
  const ends = [minLabel, maxLabel].map((text) => h('span', text && pipedText(text, slot.scope)));
  const rating = h(
    'div.aw-rating',
    h('div.aw-stars', choiceControls(question, 'radio', choices)),
    (minLabel ?? maxLabel) ? h('div.aw-star-ends', { ariaHidden: 'true' }, ends) : null,
  );
  return grouped(question, h('div.aw-rating-row', rating, clearButton(question)), noAnswerRadio(question));
};
