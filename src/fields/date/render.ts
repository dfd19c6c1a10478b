import type { FieldRenderer } from '../../render/question.ts';
import { inputRenderer } from '../text/render.ts';

export const date: FieldRenderer = (question) => {
  const { min, max } = question.field as { min?: string; max?: string };
  return inputRenderer({ type: 'date', className: ['aw-short'], min, max })(question);
};
