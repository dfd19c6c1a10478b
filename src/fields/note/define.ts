import { fieldKey, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { words } from '../../syntax/readers/author-text.ts';

export const note: DefinitionOf<'note'> = {
  description: 'Text between questions, which takes no answer.',
  keys: {
    key: { value: fieldKey, description: 'Names the note; one is made up if you leave it out.' },
    label: { value: words, description: 'A heading, as plain text.' },
    text: { value: words, description: 'The note, in Markdown.' },
    hint: questionKeys.hint,
    when: questionKeys.when,
  },
  defaults: { label: '' },
  check(field, report) {
    if (report.wrote(field, 'label') || report.wrote(field, 'text')) return;
    report.error(report.placeOf(field), 'this note has nothing to show', 'add `text`, `label` or both');
  },
};
