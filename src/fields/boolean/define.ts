import { blankQuestionKeys, questionKeys, type FieldDefinition } from '../../syntax/readers/field-keys.ts';

export const boolean: FieldDefinition = { description: 'Yes or no.', keys: questionKeys };

export const consent: FieldDefinition = {
  description: 'One box, which must be ticked if it is required.',
  // A box that starts ticked is not consent.
  keys: blankQuestionKeys,
};
