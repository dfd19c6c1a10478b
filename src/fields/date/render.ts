import { h } from 'hastscript';
import { fillIn } from '../../engine/localised-form.ts';
import { asParameter, describedBy, type FieldRenderer } from '../../markup/question.ts';
import { inputRenderer } from '../text/render.ts';
import { exampleFor } from './wording.ts';

/**
 * A browser's picker posts nothing for 30 February or half a time, which would pass as no answer.
 * So the control takes text until the island, which can tell the two apart, makes it a picker.
 */
function momentRenderer(picker: string): FieldRenderer<'date' | 'time' | 'datetime'> {
  return (question) => {
    const { field, id, messages } = question;
    const advice = fillIn(messages.example!, { example: exampleFor(field) });
    const box = inputRenderer({
      type: 'text',
      className: ['aw-short'],
      dataPicker: picker,
      dataMin: field.min,
      dataMax: field.max,
      ariaDescribedBy: [`${id}-example`, ...describedBy(question)],
      ...asParameter(question, advice),
    })(question);
    // Before the error and the control.
    box.children.splice(-2, 0, h('noscript', h('div.aw-hint', { id: `${id}-example` }, advice)));
    return box;
  };
}

export const date = momentRenderer('date');
export const time = momentRenderer('time');
export const datetime = momentRenderer('datetime-local');
