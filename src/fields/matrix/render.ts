import { h } from 'hastscript';
import { choiceControls, clearButton, listProperties } from '../../markup/choices.ts';
import { pipedText } from '../../markup/piping.ts';
import { asParameter, grouped, type FieldRenderer } from '../../markup/question.ts';
import { grid } from './grid/render.ts';
import { rowsOf } from './rows.ts';

/** Each row is a named group with labelled radios, not a table: it reads well aloud, and stacks on a phone. */
export const matrix: FieldRenderer<'matrix'> = (question) => {
  const { field, slot } = question;
  if (field.display === 'grid') return grid(question);
  const groups = rowsOf(question).map(({ label, asQuestion }) =>
    h(
      'fieldset.aw-row',
      asParameter(question, label),
      h('legend', pipedText(label, slot.scope)),
      h('div.aw-choices', choiceControls(asQuestion, 'radio', field.columns)),
    ),
  );
  return grouped(question, h('div', listProperties(question), groups), clearButton(question));
};
