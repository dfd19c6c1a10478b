import { h } from 'hastscript';
import { typedValues, type FieldRenderer } from '../../markup/question.ts';

export const hidden: FieldRenderer<'hidden'> = (question) =>
  h('div', h('input', { type: 'hidden', name: question.path, value: typedValues(question).at(-1) ?? '' }));
