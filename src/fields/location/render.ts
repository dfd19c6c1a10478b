import { h } from 'hastscript';
import { asParameter, describedBy, labelled, type FieldRenderer } from '../../markup/question.ts';
import { controlText } from './answer.ts';

const TARGET = 'M12 2v4M12 18v4M2 12h4M18 12h4M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM12 12h.01';

/** One text control holds the answer, whether it was typed or came from the device. The buttons need the script. */
export const location: FieldRenderer<'location'> = (question) => {
  const { field, id, raw, messages } = question;
  const frame = labelled(question, 'input', {
    type: 'text',
    value: controlText(raw),
    dir: 'ltr',
    spellCheck: 'false',
    ...asParameter(question, 'latitude, longitude'),
    ariaDescribedBy: [...describedBy(question), ...(field.locked ? [] : [`${id}-how`])],
  });
  (frame.properties.className as string[]).push('aw-location');
  if (field.locked) return frame;
  const icon = h('svg', { viewBox: '0 0 24 24', ariaHidden: 'true' }, h('path', { d: TARGET }));
  // What the script may have to say.
  const words = {
    dataFinding: messages.locating,
    dataFound: messages.located,
    dataRefused: messages.locationRefused,
    dataBlocked: messages.locationBlocked,
    dataInsecure: messages.locationInsecure,
    dataUnknown: messages.locationUnknown,
    dataLate: messages.locationLate,
  };
  frame.children.push(
    h('p.aw-how', { id: `${id}-how` }, messages.locationHow),
    h(
      'div.aw-locate',
      h('button', { type: 'button', value: 'locate' }, icon, messages.locate),
      h('button.aw-quiet', { type: 'button', value: 'clearLocation', hidden: true }, messages.clearEntry),
      h('p', { role: 'status', ...words }),
    ),
  );
  return frame;
};
