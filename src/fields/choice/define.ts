import {
  checkBounds,
  displayKey,
  questionKeys,
  type FieldDefinition,
} from '../../syntax/readers/field-keys.ts';
import { checkOffered, optionList, shuffleKey, type OptionKey } from '../../syntax/readers/options.ts';
import { addOtherOption, other } from '../../syntax/readers/other-option.ts';
import { wholeNumber } from '../../syntax/readers/values.ts';
import { LIMITS } from '../../engine/limits.ts';

function choiceKeys(optionKeys: OptionKey[]): FieldDefinition['keys'] {
  return {
    ...questionKeys,
    options: {
      value: optionList('option', optionKeys),
      description: 'What can be chosen, in order.',
      requiredAs: '[Tea, Coffee]',
    },
    other: {
      value: other,
      description: 'Adds the option `other`, with a box for text. Give `true`, or its label.',
    },
    shuffle: shuffleKey,
  };
}

export const select: FieldDefinition = {
  description: 'One of the options.',
  keys: { ...choiceKeys(['when', 'pinned']), display: displayKey(['radios', 'dropdown']) },
  check: addOtherOption,
};

export const multiselect: FieldDefinition = {
  description: 'Any number of the options.',
  keys: {
    ...choiceKeys(['when', 'exclusive', 'pinned']),
    display: displayKey(['radios', 'dropdown']),
    min: { value: wholeNumber(0, LIMITS.options), description: 'The fewest options in an answer.' },
    max: { value: wholeNumber(1, LIMITS.options), description: 'The most options in an answer.' },
  },
  check(field, report) {
    addOtherOption(field, report);
    checkBounds(field, report);
    checkOffered(field, 'min', report);
  },
};
