import { expect, test } from 'vitest';
import { exportCodebookJson } from '../../src/results/export/codebook.ts';
import { formOf, table, workbook } from './party.ts';
import { text } from './support.ts';

const { job, answer } = await formOf(`name: Dinner
fields:
  - { key: name, type: text, label: Name }
  - { key: ratings, type: matrix, label: Ratings, rows: [food, music], columns: [Poor, Good] }
  - { key: why, type: text, label: Why, when: "ratings.food == 'Poor'" }
  - key: guests
    type: repeat
    label: Guests
    max: 4
    fields:
      - { key: early, type: text, label: Early, when: "name == 'host'" }
      - { key: name, type: text, label: Name }
      - { key: late, type: text, label: Late, when: "name == 'guest'" }
      - { key: age, type: number, label: Age }
  - { key: heads, type: calculated, value: 1 + count(guests) }
  - { key: years, type: calculated, value: sum(guests.age) }
`);
await answer({ name: 'Coming', guests: [{ name: 'A' }] });
await answer({ name: 'Gone', guests: [{ name: 'B' }] }, { outcome: 'cancelled' });
await answer({ name: 'Junk' }, { status: 'spam' });

const forPeople = { ...job, headings: 'labels', labels: true };

test('a file for people marks a cancelled row on every sheet', async () => {
  const { Submissions, Guests } = await workbook({ ...forPeople, columns: 'name,guests.name' });
  expect(Submissions.map((row) => row.at(-1))).toEqual(['Outcome', 'Complete', 'Cancelled']);
  expect(Guests).toEqual([
    ['Respondent: Name', 'Name', 'Outcome'],
    ['Coming', 'A', 'Complete'],
    ['Gone', 'B', 'Cancelled'],
  ]);
  const alone = await workbook({ ...forPeople, columns: 'guests.name' });
  expect(Object.keys(alone)).toEqual(['Guests', 'Codebook']);
  expect(alone.Guests[2]).toEqual(['B', 'Cancelled']);
});

test.each([
  [{ outcome: 'complete' }, ['Name']],
  [{ outcome: 'complete', status: 'all' }, ['Name', 'Status']],
  [{ outcome: 'complete', status: 'spam' }, ['Name']],
])('with the filter %o it has the columns %o', async (filter, header) => {
  expect((await table({ ...forPeople, columns: 'name', filter }))[0]).toEqual(header);
});

test.each([
  ['heads', 'guests.name', '1 + count(guests)'],
  ['years', 'guests.age', 'sum(guests.age)'],
  ['why', 'ratings.food', "ratings.food == 'Poor'"],
  ['guests.early', 'name', "name == 'host'"],
  ['guests.late', 'guests.name', "name == 'guest'"],
  ['heads', 'name', undefined],
  ['years', 'guests.name', undefined],
  ['why', 'ratings.music', undefined],
  ['guests.early', 'guests.name', undefined],
  ['guests.late', 'name', undefined],
])('beside %s and %s, the codebook tells the rule %s', async (column, other, rule) => {
  const { variables } = JSON.parse(await text(exportCodebookJson({ ...job, columns: `${column},${other}` })));
  const { calculation, shownWhen } = variables.find((each) => each.column === column);
  expect(calculation ?? shownWhen).toBe(rule ?? 'depends on an answer that is not in this export');
});
