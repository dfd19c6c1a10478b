import { displayKey, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { optionList, shuffleKey } from '../../syntax/readers/options.ts';

const starter = {
  label: 'How would you rate these?',
  rows: ['Row 1', 'Row 2'],
  columns: ['Poor', 'Fair', 'Good'],
};

export const matrix: DefinitionOf<'matrix'> = {
  description: 'One of the same columns for each of several rows.',
  card: {
    name: 'Matrix',
    description: 'The same choices for each of several rows.',
    category: 'Rating',
    icon: 'M5 4h14a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1zM4 9.5h16M4 14.5h16M10 4v16',
    starter,
  },
  variants: [
    {
      name: 'Grid',
      description: 'A table of rows, with the choices as its headings.',
      category: 'Rating',
      icon: 'M4 8h16M10 4v1M15 4v1M20 4v1M4 13h2M10 13h.1M15 13h.1M20 13h.1M4 19h2M10 19h.1M15 19h.1M20 19h.1',
      starter: { ...starter, display: 'grid' },
      mark: ['display'],
    },
  ],
  synonyms: ['grid'],
  keys: {
    ...questionKeys,
    rows: {
      value: optionList('row', ['pinned']),
      description: 'What is asked about.',
      label: 'Rows',
      requiredAs: '[Venue, Food]',
    },
    columns: {
      value: optionList('column', []),
      description: 'What can be chosen in each row.',
      label: 'Columns',
      requiredAs: '[Poor, Good]',
    },
    shuffle: { ...shuffleKey, label: 'Shuffle the rows' },
    display: displayKey({ radios: 'Buttons in each row', grid: 'Grid' }, 'Buttons in each row'),
  },
  check(field, report) {
    // Rows are the properties of a schema, and ajv passes over this one, so no answer to it would be taken.
    const row = field.rows?.find(({ value }) => value === '__proto__');
    if (row)
      report.error(report.placeOf(row, 'value'), 'a row cannot have the value `__proto__`', 'choose another');
  },
  countChoices: ({ rows = [], columns = [] }) => rows.length * columns.length,
};
