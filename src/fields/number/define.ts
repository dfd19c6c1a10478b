import { checkBounds, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { number as anyNumber, positiveNumber } from '../../syntax/readers/values.ts';

export const number: DefinitionOf<'number'> = {
  description: 'A number.',
  synonyms: ['integer'],
  keys: {
    ...questionKeys,
    min: { value: anyNumber, description: 'The smallest answer.' },
    max: { value: anyNumber, description: 'The largest answer.' },
    step: {
      value: positiveNumber,
      description: 'The gap between allowed answers, such as 1 for whole numbers.',
    },
  },
  check: checkBounds,
};
