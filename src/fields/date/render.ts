import type { FieldRenderer } from '../../render/question.ts';
import { inputRenderer } from '../text/render.ts';

function momentRenderer(type: string): FieldRenderer {
  return (question) => {
    const { min, max } = question.field as { min?: string; max?: string };
    return inputRenderer({ type, className: ['aw-short'], min, max })(question);
  };
}

export const date = momentRenderer('date');
export const time = momentRenderer('time');
export const datetime = momentRenderer('datetime-local');
