import { checkBounds, displayKey, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { checkOffered, optionList, shuffleKey, type OptionKey } from '../../syntax/readers/options.ts';
import { wholeNumber } from '../../syntax/readers/values.ts';
import { LIMITS } from '../../engine/limits.ts';
import { addOtherOption, other, otherText } from './other-option.ts';

function choiceKeys(optionKeys: OptionKey[]): DefinitionOf<'select'>['keys'] {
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

export const select: DefinitionOf<'select'> = {
  description: 'One of the options.',
  synonyms: ['radio', 'dropdown', 'choice'],
  keys: { ...choiceKeys(['when', 'pinned']), display: displayKey(['radios', 'dropdown']) },
  check: addOtherOption,
  follower: otherText,
};

export const multiselect: DefinitionOf<'multiselect'> = {
  description: 'Any number of the options.',
  synonyms: ['checkbox', 'checkboxes'],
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
  follower: otherText,
};
