import { words } from '../../syntax/readers/author-text.ts';
import { questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { optionList } from '../../syntax/readers/options.ts';

export const assign: DefinitionOf<'assign'> = {
  description: 'One of the options, which the server chooses at random, keeping their counts level.',
  card: {
    name: 'Random condition',
    description: 'Puts each person in one of your groups, and keeps the groups the same size.',
    category: 'Advanced',
    icon: 'M3 12h6c4 0 4-6 8-6h4M9 12c4 0 4 6 8 6h4M18 3l3 3-3 3M18 15l3 3-3 3',
    starter: { label: 'Condition', options: ['Control', 'Treatment'] },
  },
  synonyms: ['random', 'randomizer', 'randomiser', 'condition'],
  keys: {
    key: questionKeys.key,
    label: {
      value: words,
      description: 'Describes the value to owners.',
      label: 'Label',
      hint: 'Only you see it.',
    },
    options: {
      value: optionList('option', []),
      description: 'The conditions to choose from.',
      label: 'Conditions',
      hint: 'Later questions and pages can depend on the one that a person gets.',
      requiredAs: '[control, treatment]',
    },
    when: {
      ...questionKeys.when,
      description: 'No value is stored unless this holds.',
      label: 'Assign only when',
      hint: 'Other people get no condition, and do not count.',
    },
  },
  defaults: { label: '', isBalanced: true },
  check(field, report) {
    if (field.options?.length !== 1) return;
    report.warn(report.placeOf(field, 'options'), 'everyone gets the only option', 'add another');
  },
};
