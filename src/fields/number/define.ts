import {
  checkBounds,
  placeholderKey,
  questionKeys,
  uniqueKey,
  type DefinitionOf,
} from '../../syntax/readers/field-keys.ts';
import { number as anyNumber, positiveNumber } from '../../syntax/readers/values.ts';
import { formatKey } from './format/define.ts';

export const number: DefinitionOf<'number'> = {
  description: 'A number.',
  card: {
    name: 'Number',
    description: 'An amount, an age or a count.',
    category: 'Numbers and dates',
    icon: 'M5 9h15M4 15h15M10 4L8 20M16 4l-2 16',
    starter: { label: 'Your question' },
  },
  variants: [
    {
      name: 'Money',
      description: 'An amount of money. Choose the currency in its settings.',
      category: 'Numbers and dates',
      icon: 'M3 6h18v12H3zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM6 12h.1M18 12h.1',
      starter: { label: 'Your question', format: { currency: 'EUR' } },
      searchWords: 'price currency cost amount euro dollar pound',
      mark: ['format', 'currency'],
    },
  ],
  synonyms: ['integer'],
  keys: {
    ...questionKeys,
    placeholder: placeholderKey,
    unique: uniqueKey,
    min: {
      value: anyNumber,
      description: 'The smallest answer.',
      label: 'Smallest',
      hint: '',
      unset: 'No limit',
    },
    max: {
      value: anyNumber,
      description: 'The largest answer.',
      label: 'Largest',
      hint: '',
      unset: 'No limit',
    },
    step: {
      value: positiveNumber,
      description: 'The gap between allowed answers, such as 1 for whole numbers.',
      label: 'In steps of',
      hint: '1 allows only whole numbers.',
      unset: 'Any',
    },
    format: formatKey('Its sign stands beside the box. For 25%, people type 25.'),
  },
  check: checkBounds,
};
