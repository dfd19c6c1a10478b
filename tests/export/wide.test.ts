import { expect, test } from 'vitest';
import { exportCodebookJson } from '../../src/results/export/codebook.ts';
import { formOf, table, workbook } from './party.ts';
import { text } from './support.ts';

const source = (more = '') => `name: Wide
fields:
  - { key: asked, type: boolean, label: Asked }
  - { key: adult, type: boolean, label: Adult }
  - key: drinks
    type: multiselect
    label: Drinks
    when: asked
    options: [{ value: t, label: Tea }, { value: Wine, when: adult }${more}]
  - { key: top, type: ranking, label: Top, max: 2, options: [{ value: c, label: Cost }, Speed, Comfort] }
`;

const { job: plain, answer, publish } = await formOf(source());
await answer({ asked: true, adult: true, drinks: ['t'], top: ['Speed', 'c'] });
await answer({ asked: true, adult: false });
await answer({ asked: false });
await publish(source(', Milk'));
await answer({ asked: true, drinks: ['Milk'], top: ['c', 'Comfort'] });
const job = { ...plain, wide: true, columns: 'drinks,top' };

const lines = async (asked) => (await table(asked)).map((row) => row.join());

test('an option is 1, 0, or blank where it was not offered; a rank holds its option', async () => {
  expect(await lines(job)).toEqual([
    'drinks.t,drinks.Wine,drinks.Milk,top.1,top.2',
    '1,0,,Speed,c',
    '0,,,,',
    ',,,,',
    '0,,1,c,Comfort',
  ]);
  expect((await workbook(job)).Submissions[1]).toEqual([1, 0, null, 'Speed', 'c']);
});

test('marks say why, and labels leave the 0 and 1 alone', async () => {
  const asked = { ...job, columns: 'drinks,top.2', missing: true, labels: true, headings: 'labels' };
  expect((await lines(asked)).slice(0, 4)).toEqual([
    'Drinks: Tea,Drinks: Wine,Drinks: Milk,Top: #2',
    '1,0,[not in this version],Cost',
    '[skipped],[not shown],[not in this version],[skipped]',
    '[not shown],[not shown],[not in this version],[skipped]',
  ]);
});

test('the codebook describes the wide columns', async () => {
  const { variables } = JSON.parse(await text(exportCodebookJson({ ...job, columns: 'drinks.t,top.1' })));
  expect(variables).toMatchObject([
    { column: 'drinks.t', label: 'Drinks: Tea', options: [{ value: '0' }, { value: '1' }] },
    { column: 'top.1', label: 'Top: #1', options: [{ label: 'Cost' }, {}, {}] },
  ]);
});

test('a key that was once a single choice keeps that column too', async () => {
  const choice = (type) => `name: C\nfields: [{ key: a, type: ${type}, label: A, options: [x, y] }]`;
  const form = await formOf(choice('select'));
  await form.answer({ a: 'x' });
  await form.publish(choice('multiselect'));
  await form.answer({ a: ['y'] });
  expect(await lines({ ...form.job, wide: true, columns: 'a' })).toEqual(['a,a.x,a.y', 'x,,', ',0,1']);
});
