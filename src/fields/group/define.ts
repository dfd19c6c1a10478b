import { fieldKey, questionKeys, type FieldDefinition } from '../../syntax/readers/field-keys.ts';
import { words } from '../../syntax/readers/author-text.ts';

export const group: FieldDefinition = {
  description: 'Fields under one heading or condition. They keep their own keys.',
  keys: {
    key: { value: fieldKey, description: 'Names the group; one is made up if you leave it out.' },
    label: { value: words, description: 'A heading, as plain text.' },
    hint: questionKeys.hint,
    when: questionKeys.when,
  },
  holdsFields: true,
  defaults: { label: '' },
};
