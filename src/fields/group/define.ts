import { fieldKey, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { shuffleKey } from '../../syntax/readers/options.ts';
import { words } from '../../syntax/readers/author-text.ts';

export const group: DefinitionOf<'group'> = {
  description: 'Fields under one heading or condition. They keep their own keys.',
  card: {
    name: 'Group',
    description: 'Questions under one heading or condition.',
    category: 'Layout',
    icon: 'M5 4h14a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1zM8 9h8M8 12.5h8M8 16h5',
    starter: { label: 'Group', fields: [{ type: 'text', label: 'Your question' }] },
  },
  synonyms: ['section', 'panel'],
  keys: {
    key: {
      value: fieldKey,
      description: 'Names the group; one is made up if you leave it out.',
      label: 'Internal name',
      hint: 'Names the group for agents and tests.',
      unset: 'Made up for you',
      isAdvanced: true,
    },
    label: { value: words, description: 'A heading, as plain text.', label: 'Heading', hint: '' },
    hint: questionKeys.hint,
    when: questionKeys.when,
    shuffle: shuffleKey,
  },
  members: 'shared',
  defaults: { label: '' },
};
