import { rule } from '../../syntax/expression/rule.ts';
import { displayKey, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { words } from '../../syntax/readers/author-text.ts';

const { key, hint, when } = questionKeys;

export const calculated: DefinitionOf<'calculated'> = {
  description: 'A value that is computed from earlier answers.',
  synonyms: ['expression', 'calculate'],
  keys: {
    key,
    label: { value: words, description: 'What the value is, as plain text.' },
    hint,
    when,
    value: { value: rule, description: 'The expression to compute.', requiredAs: 'adults + children' },
    display: displayKey(['hidden']),
  },
  defaults: { label: '' },
  check(field) {
    // A number with no label would mean nothing to the person.
    if (!field.label) field.display = 'hidden';
  },
};
