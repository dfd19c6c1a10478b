import type { Properties } from 'hast';
import { labelled, typedValues, type FieldRenderer } from '../../markup/question.ts';

export function inputRenderer(properties: Properties): FieldRenderer {
  return (question) =>
    labelled(question, 'input', {
      ...properties,
      placeholder: question.field.placeholder,
      value: typedValues(question)[0] || undefined,
    });
}

export const text = inputRenderer({ type: 'text' });
export const email = inputRenderer({ type: 'email', autoComplete: ['email'], spellCheck: 'false' });
export const url = inputRenderer({ type: 'url', spellCheck: 'false' });
export const tel = inputRenderer({ type: 'tel', autoComplete: ['tel'] });

export const textarea: FieldRenderer<'textarea'> = (question) => {
  const typed = typedValues(question)[0] ?? '';
  // The HTML parser drops a line end that comes first in a textarea.
  return labelled(
    question,
    'textarea',
    { rows: 4, placeholder: question.field.placeholder },
    /^[\r\n]/.test(typed) ? `\n${typed}` : typed,
  );
};
