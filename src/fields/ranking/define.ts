import { questionKeys, type FieldDefinition } from '../../definition/field-type.ts';
import { checkOffered, optionList, shuffleKey } from '../../definition/options.ts';
import { wholeNumber } from '../../definition/values.ts';

/** Every place lists every option, so the page grows with the square of this. */
const MAX_OPTIONS = 50;

export const ranking: FieldDefinition = {
  description: 'The options in order, best first.',
  keys: {
    ...questionKeys,
    options: {
      value: optionList('option', ['pinned'], MAX_OPTIONS),
      description: 'What is ranked.',
      requiredAs: '[Price, Speed]',
    },
    shuffle: shuffleKey,
    max: { value: wholeNumber(1, MAX_OPTIONS), description: 'How many to rank, by default all.' },
  },
  check: (field, report) => checkOffered(field, 'max', report),
};
