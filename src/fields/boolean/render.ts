import { h } from 'hastscript';
import { choiceControls, clearButton } from '../../markup/choices.ts';
import {
  caption,
  controlProperties,
  describedBy,
  grouped,
  hintAndError,
  typedValues,
  type FieldRenderer,
} from '../../markup/question.ts';

/** Two radios, because an unticked box cannot tell "no" from no answer. */
export const boolean: FieldRenderer<'boolean'> = (question) => {
  const choices = [
    { value: 'true', label: question.messages.yes },
    { value: 'false', label: question.messages.no },
  ];
  const radios = h('div.aw-choices.aw-pair', choiceControls(question, 'radio', choices));
  return grouped(question, radios, clearButton(question));
};

export const consent: FieldRenderer<'consent'> = (question) => {
  const box = h('input', {
    type: 'checkbox',
    ...controlProperties(question),
    id: question.id,
    autoFocus: question.view.focus === question.path,
    value: 'true',
    checked: typedValues(question).includes('true'),
    ariaDescribedBy: describedBy(question),
  });
  const label = h('label', box, h('span', ...caption(question)));
  return h('div.aw-field', ...hintAndError(question), h('div.aw-choices', label));
};
