import { h } from 'hastscript';
import { describedBy, grouped, type FieldRenderer } from '../../markup/question.ts';
import { controlValues } from './answer.ts';
import { PAD, pathOf, readDrawing } from './drawing.ts';

/**
 * Two controls share the name: a ticked box that holds a drawing or a stored file, and the typed name.
 * So a signature survives a round trip with scripts off, and unticking the box takes it back.
 */
export const signature: FieldRenderer<'signature'> = (question) => {
  const { path, id, raw, error, view, messages } = question;
  const { name, held } = controlValues(raw);
  const strokes = (held?.drawing && readDrawing(held.drawing)) || [];
  const pad = h(
    'div.aw-pad',
    { tabIndex: -1, dataDrawn: strokes.length > 0 ? '' : undefined },
    h(
      'svg',
      { viewBox: `0 0 ${PAD.width} ${PAD.height}`, ariaHidden: 'true' },
      h('path', { d: pathOf(strokes) }),
    ),
    h('span', messages.drawHere),
  );
  const tools = h(
    'div.aw-pad-tools',
    h('button.aw-quiet', { type: 'button', value: 'undoStroke' }, messages.undo),
    h('button.aw-quiet', { type: 'button', value: 'clearDrawing' }, messages.clearEntry),
    h('span', { role: 'status', dataStray: messages.strayMark, dataFull: messages.padFull }),
  );
  const box = h('input', {
    type: 'checkbox',
    name: path,
    value: held ? JSON.stringify(held) : '',
    checked: !!held,
  });
  const typed = h('input', {
    type: 'text',
    name: path,
    id,
    value: name,
    dir: 'auto',
    autoComplete: 'off',
    spellCheck: 'false',
    autoFocus: view.focus === path,
    ariaInvalid: error && 'true',
    ariaDescribedBy: describedBy(question),
  });
  const frame = grouped(
    question,
    pad,
    tools,
    h('div.aw-choices', { hidden: !held }, h('label', box, messages.keepSignature)),
    h('label.aw-typed', { htmlFor: id }, messages.typeToSign),
    typed,
  );
  (frame.properties.className as string[]).push('aw-signature');
  return frame;
};
