import { h } from 'hastscript';
import { fillIn } from '../../engine/localised-form.ts';
import { isRecord, listOf } from '../../engine/input.ts';
import type { FileReference } from '../../engine/submission.ts';
import { labelled, type FieldRenderer } from '../../markup/question.ts';
import { acceptedTypes, formatAccept, formatSize } from './accept.ts';

/** A file that has arrived is a ticked box, so it survives a round trip, and unticking it takes it out. */
export const file: FieldRenderer<'file'> = (question) => {
  const { field, path, raw, messages } = question;
  const limits = [
    field.accept && fillIn(messages.fileTypes!, { limit: formatAccept(field.accept) }),
    fillIn(messages.fileSize!, { limit: formatSize(field.maxSize, question.slot.scope.localised.locale) }),
  ];
  const hint = [field.hint, limits.filter(Boolean).join(' ')].filter(Boolean).join('\n\n');
  const frame = labelled({ ...question, field: { ...field, hint } }, 'input', {
    type: 'file',
    accept: field.accept && acceptedTypes(field.accept),
    multiple: field.multiple,
    required: false,
  });
  const kept = (listOf(raw).filter(isRecord) as FileReference[]).map((reference) => {
    const box = h('input', { type: 'checkbox', name: path, value: JSON.stringify(reference), checked: true });
    return h('label', box, reference.name);
  });
  frame.children.push(h('div.aw-choices.aw-files', { ariaLive: 'polite' }, kept));
  return frame;
};
