import { blankQuestionKeys, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';

export const boolean: DefinitionOf<'boolean'> = {
  description: 'Yes or no.',
  card: {
    name: 'Yes or no',
    description: 'One of two buttons.',
    category: 'Choice',
    icon: 'M8 7h8a5 5 0 0 1 0 10H8A5 5 0 0 1 8 7zM16 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4z',
    starter: { label: 'Your question' },
  },
  synonyms: ['bool', 'yesno'],
  keys: questionKeys,
};

export const consent: DefinitionOf<'consent'> = {
  description: 'One box, which must be ticked if it is required.',
  card: {
    name: 'Consent',
    description: 'One box to tick, such as for terms.',
    category: 'Choice',
    icon: 'M12 3l7 3v6c0 4-3 7-7 9-4-2-7-5-7-9V6zM9 12l2 2 4-4',
    starter: { label: 'I agree to take part', required: true },
  },
  // A box that starts ticked is not consent.
  keys: blankQuestionKeys,
};
