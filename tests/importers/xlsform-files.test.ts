import { expect, test } from 'vitest';
import { convert, list, row, table } from './workbooks.ts';

const TOWNS = 'name,label,region,people\n007,Aston,n,120\n008,Bree,n,80\n009,Crick,s,40\n';
const regions = list('regions', 'n', 's');

test('a list from a file stays in one, cascades, and gives its columns', async () => {
  const { form, files, verdict, errors, carried, source } = await convert(
    {
      survey: table(
        row('select_one regions', 'area'),
        row('select_one_from_file towns.csv', 'town', { choice_filter: 'region = ${area}' }),
        {
          type: 'calculate',
          name: 'people',
          calculation: "instance('towns')/root/item[name = ${town}]/people + 1",
        },
        { type: 'calculate', name: 'called', calculation: "jr:choice-name(${town}, '${town}')" },
      ),
      choices: table(...regions),
    },
    { 'media/towns.csv': TOWNS },
  );
  expect(form.fields[1].optionsFrom).toEqual({
    file: 'trial-media/towns.csv',
    value: 'name',
    label: 'label',
    match: { region: 'area' },
  });
  expect([...files.keys()]).toEqual(['trial-media/towns.csv']);
  expect(verdict({ area: 'n', town: '007' }).answers).toMatchObject({ people: 121, called: 'Aston' });
  expect(errors({ area: 's', town: '007' })).toHaveLength(1);
  expect(carried).toEqual(source);
});

test('a long list of external_choices becomes a file, in each language', async () => {
  const villages = Array.from({ length: 1200 }, (_, index) => ({
    list_name: 'villages',
    name: `v${index}`,
    'label::English (en)': `Village ${index}`,
    'label::Deutsch (de)': `Dorf ${index}`,
    region: index % 2 ? 'n' : 's',
    open: index < 1100 ? 'yes' : 'no',
  }));
  const { form, errors } = await convert({
    survey: table(
      row('select_one regions', 'area'),
      row('select_one_external villages', 'village', { choice_filter: "region = ${area} and open = 'yes'" }),
    ),
    choices: table(...regions),
    external_choices: table(...villages),
  });
  expect(form.fields[1].optionsFrom).toMatchObject({ label: { en: 'label', de: 'label_de' } });
  expect(['v1', 'v2', 'v1101'].map((village) => errors({ area: 'n', village }).length)).toEqual([0, 1, 1]);
});

test('the appearance search() reads its file, and keeps the numbered choices', async () => {
  const { errors } = await convert(
    {
      survey: table(
        row('select_one regions', 'area'),
        row('select_one towns', 'town', { appearance: "search('towns', 'matches', 'region', ${area})" }),
      ),
      choices: table(...regions, { list_name: 'towns', name: 'name', label: 'label' }, ...list('towns', 99)),
    },
    { 'towns.csv': TOWNS },
  );
  expect(['009', '99', '007'].map((town) => errors({ area: 's', town }).length)).toEqual([0, 0, 1]);
});

test('pulldata by a typed key carries its rows, and says that they can now be read', async () => {
  const rows = Array.from({ length: 600 }, (_, index) => `k${index},Person number ${index}`);
  const { verdict, losses } = await convert(
    {
      survey: table(row('text', 'id'), {
        type: 'calculate',
        name: 'who',
        calculation: "pulldata('staff', 'name', 'id', ${id})",
      }),
    },
    { 'staff.csv': ['id,name', ...rows].join('\n') },
  );
  expect(['k0', 'k599', 'k600'].map((id) => verdict({ id }).answers.who)).toEqual([
    'Person number 0',
    'Person number 599',
    undefined,
  ]);
  expect(losses).toContainEqual(expect.stringContaining('which visitors can read'));
});

test.each(['towns.csv', '../towns.csv'])(
  'without the file %s, the answer is typed in and the file is named',
  async (file) => {
    const { form, losses } = await convert(
      { survey: table(row(`select_one_from_file ${file}`, 'town')) },
      { '../towns.csv': TOWNS },
    );
    expect(form.fields[0].type).toBe('text');
    expect(losses).toEqual([expect.stringContaining(`\`${file}\` is not beside the workbook`)]);
  },
);

test('a choice keeps its picture, if that came with the workbook', async () => {
  const { form, files, losses } = await convert(
    {
      survey: table(row('select_one pets', 'pet')),
      choices: table(
        ...list('pets', 'cat', 'dog').map((pet) => ({ ...pet, 'media::image': `${pet.name}.svg` })),
      ),
    },
    { 'trial-media/cat.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>' },
  );
  expect(form.fields[0].options).toEqual([{ value: 'cat', image: 'trial-media/cat.svg' }, 'dog']);
  expect([...files.keys()]).toEqual(['trial-media/cat.svg']);
  expect(losses).toEqual([expect.stringMatching(/^choices, row 3: the picture of a choice .*`dog.svg`/)]);
});

test('a lookup of a column with no value is empty, and what depends on it still works', async () => {
  const { verdict } = await convert(
    {
      survey: table(
        row('text', 'id'),
        { type: 'calculate', name: 'calls', calculation: "pulldata('cases', 'calls', 'id', ${id})" },
        { type: 'calculate', name: 'next', calculation: 'if(${calls} = null, 1, ${calls} + 1)' },
      ),
    },
    { 'cases.csv': 'id,calls\n1,\n' },
  );
  expect(verdict({ id: '1' }).answers.next).toBe(1);
});
