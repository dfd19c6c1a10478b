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
import { listQuestion } from '../list/render.ts';

function choiceList(question: Question<'select' | 'multiselect'>, type: 'radio' | 'checkbox'): Element {
  const wayOut = type === 'radio' ? wayOutOfFull(question) : [];
  const options = [...ordered(question), ...wayOut];
  if (showsPictures(question.field)) return pictureChoices(question, type, options);
  const controls = choiceControls(question, type, options);
  // A dropdown that takes several choices is hard to use, so checkboxes scroll in as little room instead.
  const { display = 'radios' } = question.field;
  const list = display === 'radios' ? 'div.aw-choices' : 'div.aw-choices.aw-compact';
  return h(list, listProperties(question), controls);
}

export const select: FieldRenderer<'select'> = (question) => {
  if (question.field.optionsFrom) return listQuestion(question, false);
  const { options, display = options.length > MOST_RADIOS ? 'dropdown' : 'radios' } = question.field;
  if (display !== 'radios' && !showsPictures(question.field)) return dropdown(question, ordered(question));
  return grouped(question, choiceList(question, 'radio'), clearButton(question));
};

export const multiselect: FieldRenderer<'multiselect'> = (question) =>
  question.field.optionsFrom
    ? listQuestion(question, true)
    : grouped(question, choiceList(question, 'checkbox'));
