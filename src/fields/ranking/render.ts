import type { Element } from 'hast';
import { h } from 'hastscript';
import { fillCounted } from '../../engine/plurals.ts';
import { listOf } from '../../engine/input.ts';
import { dropdownOptions, listProperties, ordered } from '../../markup/choices.ts';
import { asParameter, controlProperties, grouped, type FieldRenderer } from '../../markup/question.ts';
import { placesOf } from './answer.ts';
import { pictureGallery } from '../choice/pictures/render.ts';

/** A list of places, each with a dropdown: it needs no dragging and no script. The island adds the arrows. */
export const ranking: FieldRenderer<'ranking'> = (question) => {
  const { field, path, id, raw, messages, view } = question;
  const options = ordered(question);
  const places = placesOf(field);
  const rows = Array.from({ length: places }, (_, index) => {
    const name = fillCounted(messages.place!, { number: index + 1 }, question.slot.scope.localised.locale);
    const control = {
      ...controlProperties(question),
      ...listProperties(question),
      ...asParameter(question, name),
      name: `${path}[${index}]`,
      id: index ? `${id}-${index}` : id,
      autoFocus: !index && view.focus === path,
    };
    const arrow = (step: number, glyph: string, label = ''): Element => {
      const disabled = index + step < 0 || index + step === places;
      const ariaLabel = `${name}: ${label}`;
      return h('button', { type: 'button', value: `move:${step}`, ariaLabel, disabled }, glyph);
    };
    return h(
      'div.aw-place',
      h('label', { htmlFor: control.id }, name),
      h('select', control, dropdownOptions({ ...question, raw: listOf(raw)[index] }, options)),
      arrow(-1, '↑', messages.moveUp),
      arrow(1, '↓', messages.moveDown),
    );
  });
  return grouped(question, pictureGallery(question), rows);
};
