import {
  checkBounds,
  displayKey,
  questionKeys,
  uniqueKey,
  type DefinitionOf,
} from '../../syntax/readers/field-keys.ts';
import { checkOffered, optionList, shuffleKey, type OptionKey } from '../../syntax/readers/options.ts';
import { wholeNumber } from '../../syntax/readers/values.ts';
import { LIMITS } from '../../engine/limits.ts';
import { addOtherOption, other, otherText } from './other-option.ts';
import { checkPicturesShown } from './pictures/shown.ts';
import { checkOptionSource, optionsFromKey } from '../list/define.ts';

function choiceKeys(optionKeys: OptionKey[]): DefinitionOf<'select'>['keys'] {
  return {
    ...questionKeys,
    options: {
      value: optionList('option', optionKeys),
      description: 'What can be chosen, in order.',
      label: 'Options',
      hint: '',
      requiredAs: '[Tea, Coffee]',
      unless: 'optionsFrom',
    },
    optionsFrom: optionsFromKey,
    other: {
      value: other,
      description: 'Adds the option `other`, with a box for text. Give `true`, or its label.',
      label: 'Offer “Other”',
      hint: 'Adds a last option, with a box to type in.',
      unset: 'Other',
    },
    shuffle: shuffleKey,
  };
}

const starter = { label: 'Your question', options: ['Option 1', 'Option 2'] };

export const select: DefinitionOf<'select'> = {
  description: 'One of the options.',
  card: {
    name: 'Single choice',
    category: 'Choice',
    icon: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z',
    starter,
  },
  variants: [
    {
      name: 'Picture choice',
      description: 'One of several pictures. Upload them on its card.',
      category: 'Choice',
      icon: 'M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15 9h.1',
      starter,
      searchWords: 'pictures images photos',
      mark: ['options', 0, 'image'],
    },
    {
      name: 'List from a file',
      description: 'One of a long list, found by typing. Upload a CSV file on its card.',
      category: 'Choice',
      icon: 'M6 3h8l4 4v14H6zM9 11h6M9 14h6M9 17h6',
      starter: { ...starter, display: 'search' },
      searchWords: 'csv spreadsheet excel search autocomplete cascade',
      mark: ['optionsFrom'],
    },
  ],
  synonyms: ['radio', 'dropdown', 'choice'],
  keys: {
    ...choiceKeys(['image', 'when', 'pinned', 'capacity']),
    unique: uniqueKey,
    display: displayKey({ radios: 'Buttons', dropdown: 'Dropdown', search: 'Search box' }),
  },
  check(field, report) {
    checkOptionSource(field, report);
    addOtherOption(field, report);
    checkPicturesShown(field, report);
  },
  follower: otherText,
};

export const multiselect: DefinitionOf<'multiselect'> = {
  description: 'Any number of the options.',
  card: {
    name: 'Multiple choice',
    category: 'Choice',
    icon: 'M5 4h14a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1zM8 12l3 3 5-6',
    starter,
  },
  synonyms: ['checkbox', 'checkboxes'],
  keys: {
    ...choiceKeys(['image', 'when', 'exclusive', 'pinned', 'capacity']),
    display: displayKey({ radios: 'Tick boxes', dropdown: 'Scrolling list', search: 'Search box' }),
    min: {
      value: wholeNumber(0, LIMITS.options),
      description: 'The fewest options in an answer.',
      label: 'Fewest choices',
      hint: '',
      unset: 'No minimum',
    },
    max: {
      value: wholeNumber(1, LIMITS.options),
      description: 'The most options in an answer.',
      label: 'Most choices',
      hint: '',
      unset: 'No limit',
    },
  },
  check(field, report) {
    checkOptionSource(field, report);
    addOtherOption(field, report);
    checkPicturesShown(field, report);
    checkBounds(field, report);
    if (!field.optionsFrom) checkOffered(field, 'min', report);
  },
  follower: otherText,
};
