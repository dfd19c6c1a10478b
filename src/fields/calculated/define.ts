import { rule } from '../../syntax/expression/rule.ts';
import { displayKey, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { words } from '../../syntax/readers/author-text.ts';
import { editedAs } from '../../syntax/readers/values.ts';
import { formatKey } from '../number/format/define.ts';

const { key, hint, when } = questionKeys;

export const calculated: DefinitionOf<'calculated'> = {
  description: 'A value that is computed from earlier answers.',
  card: {
    name: 'Calculation',
    category: 'Advanced',
    icon: 'M18 7V5H6l6 7-6 7h12v-2',
    starter: { label: 'Total', value: 0 },
    searchWords: 'total sum formula score cost price',
  },
  synonyms: ['expression', 'calculate'],
  keys: {
    key,
    label: {
      value: words,
      description: 'What the value is, as plain text.',
      label: 'Label',
      hint: 'Without one, the result is stored but not shown.',
    },
    hint,
    when,
    value: {
      value: editedAs({ kind: 'expression', isValue: true }, rule),
      description: 'The expression to compute.',
      label: 'Calculation',
      hint: 'It can use the answers before it.',
      requiredAs: 'adults + children',
    },
    format: formatKey('For a number. As a percentage, 0.25 shows as 25%.'),
    display: displayKey({ hidden: 'Hidden from people' }, 'Shown with its label'),
  },
  defaults: { label: '' },
  check(field) {
    // A number with no label would mean nothing to the person.
    if (!field.label) field.display = 'hidden';
  },
};
