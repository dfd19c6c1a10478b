import { questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { checkOffered, optionList, shuffleKey } from '../../syntax/readers/options.ts';
import { wholeNumber } from '../../syntax/readers/values.ts';

/** Every place lists every option, so the page grows with the square of this. */
const MAX_OPTIONS = 50;

export const ranking: DefinitionOf<'ranking'> = {
  description: 'The options in order, best first.',
  synonyms: ['rank'],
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
  // Every place offers every option.
  countChoices: ({ options = [], max = options.length }) => options.length * max,
};
