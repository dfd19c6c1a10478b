import { expect, test } from 'vitest';
import { readTable } from '../../src/fields/list/table.ts';
import { likelyColumns, listsIn } from '../../src/studio/builder/lists/source.ts';
import { problemsOf } from './support.ts';

const SOUND = `District,Code,Playground
North,N01,Alder Park
North,N02,Birch Green
North,N03,Café Corner
South,S01,Dock Road
South,S02,Elm Street
East,E01,Fox Hollow`;
const FAULTY = SOUND.replace('Green', 'Green, upper field');
const HEADINGS = ['District', 'Code', 'Playground'];

test.each<[string, string, string[], number, string?]>([
  ['a row with a cell too many', FAULTY, HEADINGS, 6],
  ['such a row under a title', `Playgrounds\n${FAULTY}`, HEADINGS, 6],
  ['such a row that holds a heading', SOUND.replace('Green', 'Green, code'), HEADINGS, 6, 'Code'],
  ['a cell too many in every row', 'code,name\n1,Zug, Stadt\n2,Bern, Stadt', ['code', 'name'], 2],
  ['a wanted heading that is only a cell', SOUND, HEADINGS, 6, 'North'],
  ['a wanted heading that is a cell of a faulty row', FAULTY, HEADINGS, 6, 'N02'],
  ['notes that a blank line sets off', `Source,Council\nYear,2026\n\n${SOUND}`, HEADINGS, 6],
  ['a column with no heading', ',code,name\n0,1,A\n1,2,B', ['', 'code', 'name'], 2],
  ['one column, with a comma in a row', 'Town\nAarau\nZug, Stadt\nBern', ['Town'], 3],
  ['one column under a title', 'Our towns\nTown\nAarau\nBern', ['Town'], 2, 'Town'],
  ['decimal commas', 'name;lat;lon\nA;1,5;2,5\nB;3,5;4,5', ['name', 'lat', 'lon'], 2],
  ['a comma in the title of semicolons', 'Towns, 2026\ncode;name\n1;A\n2;B', ['code', 'name'], 2],
])('the headings are found despite %s', (_, csv, headings, rows, wanted) => {
  const table = readTable(Buffer.from(csv), wanted);
  expect([table.headings, table.rows.length]).toEqual([headings, rows]);
});

function guessed(csv: string, wording: string) {
  const { headings, rows } = readTable(Buffer.from(csv));
  const varietyAt = (place: number) => new Set(rows.map((cells) => cells[place])).size;
  return likelyColumns(
    headings.map((heading, place) => ({ heading, variety: varietyAt(place) })),
    wording,
  );
}

test('the builder’s first choice of columns leads to the faulty row', () => {
  const from = JSON.stringify({ file: 'p.csv', ...guessed(FAULTY, 'Playground') });
  const yaml = `fields: [{ key: p, type: select, label: P, optionsFrom: ${from} }]`;
  expect(problemsOf(yaml, { 'p.csv': FAULTY })).toEqual([
    expect.stringContaining('error: row 3 of `p.csv` has more cells than the 3 headings'),
  ]);
});

test.each([
  ['District', SOUND, { value: 'District' }],
  ['Playground', SOUND, { value: 'Code', label: 'Playground' }],
  ['Which playground in your district?', SOUND, { value: 'Code', label: 'Playground' }],
  ['Region', 'id,name,region_id,region_name\n1,A,7,N\n2,B,7,N', { value: 'region_id', label: 'region_name' }],
  ['Town', 'code,name,region\n1,A,N', { value: 'code', label: 'name' }],
])('the question “%s” gets the column that it names', (wording, csv, columns) => {
  expect(guessed(csv, wording)).toEqual(columns);
});

test('each list of a form is offered once', () => {
  const listed = { optionsFrom: { file: 'p.csv' } };
  expect(listsIn({ fields: [listed, { type: 'text' }, { fields: [listed] }] })).toEqual(['p.csv']);
});
