import type { Element } from 'hast';
import { h } from 'hastscript';
import {
  choiceControls,
  clearButton,
  dropdown,
  listProperties,
  ordered,
  wayOutOfFull,
} from '../../markup/choices.ts';
import { grouped, type FieldRenderer, type Question } from '../../markup/question.ts';
import { MOST_RADIOS } from './most-radios.ts';
import { pictureChoices } from './pictures/render.ts';
import { showsPictures } from './pictures/shown.ts';

function choiceList(question: Question<'select' | 'multiselect'>, type: 'radio' | 'checkbox'): Element {
  const wayOut = type === 'radio' ? wayOutOfFull(question) : [];
  const options = [...ordered(question), ...wayOut];
  if (showsPictures(question.field)) return pictureChoices(question, type, options);
  const controls = choiceControls(question, type, options);
  // A dropdown that takes several choices is hard to use, so checkboxes scroll in as little room instead.
  const list = question.field.display === 'dropdown' ? 'div.aw-choices.aw-compact' : 'div.aw-choices';
  return h(list, listProperties(question), controls);
}

export const select: FieldRenderer<'select'> = (question) => {
  const { options, display = options.length > MOST_RADIOS ? 'dropdown' : 'radios' } = question.field;
  if (display === 'dropdown' && !showsPictures(question.field)) return dropdown(question, ordered(question));
  return grouped(question, choiceList(question, 'radio'), clearButton(question));
};

export const multiselect: FieldRenderer<'multiselect'> = (question) =>
  grouped(question, choiceList(question, 'checkbox'));
