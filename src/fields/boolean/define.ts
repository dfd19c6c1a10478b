import { blankQuestionKeys, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';

export const boolean: DefinitionOf<'boolean'> = {
  description: 'Yes or no.',
  synonyms: ['bool', 'yesno'],
  keys: questionKeys,
};

export const consent: DefinitionOf<'consent'> = {
  description: 'One box, which must be ticked if it is required.',
  // A box that starts ticked is not consent.
  keys: blankQuestionKeys,
};
