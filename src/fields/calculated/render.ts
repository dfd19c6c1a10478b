import { h } from 'hastscript';
import { pipe } from '../../engine/pipe.ts';
import { pipedText, pipeProperties } from '../../markup/piping.ts';
import { describedBy, hintAndError, type FieldRenderer } from '../../markup/question.ts';

export const calculated: FieldRenderer<'calculated'> = (question) => {
  const { field, id, slot } = question;
  if (field.display === 'hidden') return h('div');
  const template = `{{${field.key}}}`;
  return h(
    'div.aw-field',
    h('label', { htmlFor: id }, pipedText(field.label, slot.scope)),
    ...hintAndError(question),
    h(
      'output',
      { id, ariaDescribedBy: describedBy(question), ...pipeProperties(template) },
      pipe(template, slot.scope),
    ),
  );
};
