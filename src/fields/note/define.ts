import { fieldKey, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { markdown, words } from '../../syntax/readers/author-text.ts';

export const note: DefinitionOf<'note'> = {
  description: 'Text between questions, which takes no answer.',
  card: {
    name: 'Text block',
    category: 'Layout',
    icon: 'M5 7V5h14v2M12 5v14M9 19h6',
    starter: { text: 'Something to read before the next question.' },
  },
  keys: {
    key: {
      value: fieldKey,
      description: 'Names the note; one is made up if you leave it out.',
      label: 'Internal name',
      hint: 'Names the text for agents and tests.',
      unset: 'Made up for you',
      isAdvanced: true,
    },
    label: { value: words, description: 'A heading, as plain text.', label: 'Heading', hint: '' },
    text: { value: markdown, description: 'The note, in Markdown.', label: 'Text', hint: '' },
    hint: questionKeys.hint,
    when: questionKeys.when,
  },
  defaults: { label: '' },
  check(field, report) {
    if (report.wrote(field, 'label') || report.wrote(field, 'text')) return;
    report.error(report.placeOf(field), 'this note has nothing to show', 'add `text`, `label` or both');
  },
};
