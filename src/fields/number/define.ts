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
