import { questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { checkOffered, optionList, shuffleKey } from '../../syntax/readers/options.ts';
import { wholeNumber } from '../../syntax/readers/values.ts';

/** Every place lists every option, so the page grows with the square of this. */
const MAX_OPTIONS = 50;

export const ranking: DefinitionOf<'ranking'> = {
  description: 'The options in order, best first.',
  card: {
    name: 'Ranking',
    category: 'Choice',
    icon: 'M4 6h9M4 12h7M4 18h5M18 5v14M15 16l3 3 3-3',
    starter: { label: 'Put these in order', options: ['Option 1', 'Option 2', 'Option 3'] },
  },
  synonyms: ['rank'],
  keys: {
    ...questionKeys,
    options: {
      value: optionList('option', ['image', 'pinned'], MAX_OPTIONS),
      description: 'What is ranked.',
      label: 'Options',
      hint: '',
      requiredAs: '[Price, Speed]',
    },
    shuffle: shuffleKey,
    max: {
      value: wholeNumber(1, MAX_OPTIONS),
      description: 'How many to rank, by default all.',
      label: 'How many to rank',
      hint: '3 asks for the top three.',
      unset: 'All',
    },
  },
  check: (field, report) => checkOffered(field, 'max', report),
  // Every place offers every option.
  countChoices: ({ options = [], max = options.length }) => options.length * max,
};
