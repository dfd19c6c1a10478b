import { h } from 'hastscript';
import { NO_ANSWER, pipe } from '../../engine/pipe.ts';
import { pipedText, pipeProperties } from '../../markup/piping.ts';
import { describedBy, hintAndError, type FieldRenderer } from '../../markup/question.ts';

export const calculated: FieldRenderer<'calculated'> = (question) => {
  const { field, id, slot } = question;
  if (field.display === 'hidden') return h('div');
  const template = `{{${field.key}}}`;
  const label = h('label', { htmlFor: id }, pipedText(field.label, slot.scope));
  const text = pipe(template, slot.scope);
  const output = {
    id,
    dataEmpty: text === NO_ANSWER && '',
    ariaDescribedBy: describedBy(question),
    ...pipeProperties(template),
  };
  return h('div.aw-field', label, ...hintAndError(question), h('output', output, text));
};
