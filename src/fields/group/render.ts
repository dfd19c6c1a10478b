import { h } from 'hastscript';
import { pipedText } from '../../markup/piping.ts';
import { hint, type FieldRenderer } from '../../markup/question.ts';

/** A group without a label only shares a `when`, and shows nothing of its own. */
export const group: FieldRenderer<'group'> = (question) => {
  const { field, slot, renderFields, id } = question;
  const members = renderFields(field.fields, slot.scope);
  if (!field.label) return h('div', hint(question), members);
  return h(
    'fieldset.aw-group',
    { ariaDescribedBy: field.hint ? [`${id}-hint`] : undefined },
    h('legend', pipedText(field.label, slot.scope)),
    hint(question),
    members,
  );
};
