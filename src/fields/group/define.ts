import { fieldKey, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { words } from '../../syntax/readers/author-text.ts';

export const group: DefinitionOf<'group'> = {
  description: 'Fields under one heading or condition. They keep their own keys.',
  synonyms: ['section', 'panel'],
  keys: {
    key: { value: fieldKey, description: 'Names the group; one is made up if you leave it out.' },
    label: { value: words, description: 'A heading, as plain text.' },
    hint: questionKeys.hint,
    when: questionKeys.when,
  },
  members: 'shared',
  defaults: { label: '' },
};
