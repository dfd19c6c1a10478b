import { expect, test } from 'vitest';
import { exportCodebookCsv, exportCodebookJson } from '../../src/results/export/codebook.ts';
import { exportCsv } from '../../src/results/export/csv.ts';
import { exportJsonl } from '../../src/results/export/jsonl.ts';
import { dinner, formOf, table, workbook } from './party.ts';
import { add, field, GUESTS, jobWith, PARTY, text } from './support.ts';

const { job, id, photo } = await dinner();

const firstLine = async (asked) => JSON.parse((await text(exportJsonl(asked))).split('\n')[0]!);

test.each([
  ['menu,id,name', ['menu', 'id', 'name']],
  [' Menu , NAME,,name,', ['menu', 'name']],
  ['ratings', ['ratings.Food', 'ratings.Music, live']],
  ['ratings.Music, live,name', ['ratings.Music, live', 'name']],
  ['photo,duration', ['photo.name', 'photo.id', 'duration']],
  ['guests', ['guests']],
  ['guests#,guests.guest', ['guests#', 'guests.guest']],
])('the columns "%s"', async (columns, header) => {
  expect((await table({ ...job, columns }))[0]).toEqual(header);
});

test.each([
  ['name,emial', 'Unknown column "emial". Did you mean "email"?'],
  ['diet', 'Did you mean "guests.diet"?'],
  ['Your email', 'Did you mean "email"?'],
  ['guests.diet.gf', 'columns only in a wide export'],
  ['invitation', 'Only a form that says `anonymous: false`'],
  ['constructor', 'The columns are: id, submittedAt, '],
  [' , ', 'Choose at least one column.'],
])('the columns "%s" are refused', async (columns, message) => {
  await expect(table({ ...job, columns })).rejects.toThrow(message);
});

test('a caterer gets each guest with the name of their host', async () => {
  const asked = {
    ...job,
    columns: 'name,menu,guests.guest,guests.diet',
    headings: 'labels',
    labels: true,
    missing: false,
  };
  const guests = [
    ['Respondent: Name', 'Respondent: Menu', 'Name', 'What does … avoid?'],
    ['First Host', 'Vegetarian', 'First Guest', 'Gluten; Nuts'],
    ['First Host', 'Vegetarian', 'Second Guest', ''],
  ];
  expect(await table({ ...asked, sheet: 'guests' })).toEqual(guests);
  const sheets = await workbook(asked);
  expect(Object.keys(sheets)).toEqual(['Submissions', 'Guests', 'Codebook']);
  expect(sheets.Guests).toEqual(guests.map((row) => row.map((cell) => cell || null)));
  expect(sheets.Submissions.map(([name]) => name)).toEqual(['Name', 'First Host', 'Lone Host']);
  // One table keeps the host who has no guest.
  expect((await table({ ...asked, columns: 'name,guests#,guests.guest' })).slice(1)).toEqual([
    ['First Host', '2', 'First Guest; Second Guest'],
    ['Lone Host', '', ''],
  ]);
});

test('with questions as headings and no choice, a repeat has its host’s answers and no JSON', async () => {
  const asked = { ...job, headings: 'labels' };
  const [header, first] = await table({ ...asked, sheet: 'guests' });
  expect(header!.slice(0, 4)).toEqual([
    'Submission ID',
    'Guests #',
    'Respondent: Name',
    'Respondent: Your email',
  ]);
  expect(first!.slice(0, 4)).toEqual([id, '1', 'First Host', 'secret@example.org']);
  expect(await text(exportCsv(asked))).not.toMatch(new RegExp(`[{}]|${photo.id}`));
});

test('an inner repeat has the answers of each entry around it', async () => {
  const nested = await jobWith([[field('host'), ...GUESTS]], [{ host: 'H', ...PARTY }]);
  const columns = 'guests.pets.pet,guests.hasPets,host';
  expect(await table({ ...nested, columns, sheet: 'guests.pets' })).toEqual([
    columns.split(','),
    ['Cat', 'true', 'H'],
    ["'=Dog", 'true', 'H'],
  ]);
  expect((await firstLine({ ...nested, columns: 'guests.pets' })).answers).toEqual({
    guests: [{}, { pets: PARTY.guests[1].pets }],
  });
});

test('nothing that was not chosen is in any sheet, line or codebook', async () => {
  const columns = 'name,badge,ratings.Food,photo.name,guests.guest';
  const asked = { ...job, columns, meta: true, missing: true, labels: true };
  const files = [
    JSON.stringify(await workbook(asked)),
    await text(exportCsv({ ...asked, sheet: 'guests' })),
    ...(await Promise.all(
      [exportCsv, exportJsonl, exportCodebookCsv, exportCodebookJson].map((write) => text(write(asked))),
    )),
  ];
  const unchosen = new RegExp(`secret|email|chair|passport|Music|diet|Gluten|menu|${id}|${photo.id}`, 'i');
  for (const file of files) expect(file).not.toMatch(unchosen);
  expect(await firstLine({ ...job, columns: `status,${columns}`, missing: true })).toEqual({
    status: 'new',
    answers: {
      name: 'First Host',
      ratings: { Food: 'Good' },
      photo: { name: 'me.jpg' },
      guests: [{ guest: 'First Guest' }, { guest: 'Second Guest' }],
    },
    missing: { badge: 'not shown' },
  });
});

test('a sheet with no chosen column is left out, or refused', async () => {
  expect(Object.keys(await workbook({ ...job, columns: 'name' }))).toEqual(['Submissions', 'Codebook']);
  expect(Object.keys(await workbook({ ...job, columns: 'guests.guest' }))).toEqual(['guests', 'Codebook']);
  await expect(table({ ...job, columns: 'name', sheet: 'guests' })).rejects.toThrow(
    'None of the chosen columns',
  );
});

test('an empty cell in a file of one column is still a row', async () => {
  expect(await text(exportCsv({ ...job, columns: 'menu' }))).toBe('\uFEFFmenu\r\n"veg"\r\n""\r\n');
});

test('a key that a fixed column has, or that was once of another type, gives only what was named', async () => {
  const changed = await jobWith([[field('guests')], [field('status'), ...GUESTS]], [{ guests: 'secret' }]);
  await add(changed, { version: 'v2', answers: { status: 'single', ...PARTY } });
  expect((await table({ ...changed, columns: 'status,answers.status' }))[2]).toEqual(['new', 'single']);
  expect(await text(exportJsonl({ ...changed, columns: 'guests.id' }))).toBe(
    '{"answers":{}}\n{"answers":{"guests":[{"id":"007"},{}]}}\n',
  );
});

test('the owner is told of rows that would pass for ordinary', async () => {
  const form = await formOf('name: Few\nfields: [{ key: name, type: text, label: Name }]');
  await form.answer({}, { status: 'spam' });
  await form.answer({}, { outcome: 'screened' });
  async function warnings(columns, filter) {
    const told = [];
    await table({ ...form.job, columns, filter, onWarning: (message) => told.push(message) });
    return told;
  }
  expect(await warnings('name', { status: 'all' })).toEqual([
    expect.stringContaining('are spam'),
    expect.stringContaining('not complete'),
  ]);
  expect(await warnings('name,status,outcome', { status: 'all' })).toEqual([]);
  expect(await warnings('name', { outcome: 'screened' })).toEqual([]);
});
