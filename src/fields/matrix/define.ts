import { questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { optionList, shuffleKey } from '../../syntax/readers/options.ts';

export const matrix: DefinitionOf<'matrix'> = {
  description: 'One of the same columns for each of several rows.',
  synonyms: ['grid'],
  keys: {
    ...questionKeys,
    rows: {
      value: optionList('row', ['pinned']),
      description: 'What is asked about.',
      requiredAs: '[Venue, Food]',
    },
    columns: {
      value: optionList('column', []),
      description: 'What can be chosen in each row.',
      requiredAs: '[Poor, Good]',
    },
    shuffle: shuffleKey,
  },
  check(field, report) {
    // Rows are the properties of a schema, and ajv passes over this one, so no answer to it would be taken.
    const row = field.rows?.find(({ value }) => value === '__proto__');
    if (row)
      report.error(report.placeOf(row, 'value'), 'a row cannot have the value `__proto__`', 'choose another');
  },
  countChoices: ({ rows = [], columns = [] }) => rows.length * columns.length,
};
