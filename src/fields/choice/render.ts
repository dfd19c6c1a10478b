import { h } from 'hastscript';
import { choiceControls, clearButton } from '../../render/choices.ts';
import { grouped, labelled, typedValues, type FieldRenderer } from '../../render/question.ts';

/** Radios show every option at once, which stops helping when they no longer fit a phone's screen. */
const MOST_RADIOS = 10;

const dropdown: FieldRenderer = (question) => {
  const [chosen] = typedValues(question);
  const options = question.field.options!.map(({ value, label = value }) =>
    h('option', { value, selected: value === chosen }, label),
  );
  return labelled(question, 'select', {}, h('option', { value: '' }, question.messages.choose), options);
};

export const select: FieldRenderer = (question) => {
  const options = question.field.options!;
  if (options.length > MOST_RADIOS) return dropdown(question);
  return grouped(
    question,
    h('div.aw-choices', choiceControls(question, 'radio', options)),
    clearButton(question),
  );
};

export const multiselect: FieldRenderer = (question) =>
  grouped(question, h('div.aw-choices', choiceControls(question, 'checkbox', question.field.options!)));
