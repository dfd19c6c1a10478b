import { expect, test } from 'vitest';
import { variableNames } from '../../src/results/export/sav/names.ts';
import { exportSav } from '../../src/results/export/sav/sav.ts';
import { inPspp } from '../support/outside-readers.ts';
import { bytesOf, dinner, formOf } from './party.ts';
import { field, jobWith, store } from './support.ts';

const opened = async (job, commands?) => inPspp(await bytesOf(exportSav(job)), commands);

const SURVEY = `name: Größe
fields:
  - { key: car, type: boolean, label: Do you drive? }
  - { key: fuel, type: select, label: Fuel, when: car, options: [{ value: e, label: Électrique }, Petrol] }
  - { key: doors, type: select, label: Doors, options: [{ value: '5', label: Five }, '3'] }
  - { key: score, type: scale, label: Score, min: 1, max: 5, minLabel: Poor, maxLabel: Great }
  - { key: balance, type: number, label: Balance }
  - { key: drinks, type: multiselect, label: Drinks, options: [Tea, Black coffee] }
  - { key: top, type: ranking, label: Top, options: [Cost, Speed] }
  - { key: ratings, type: matrix, label: Ratings, rows: [Food], columns: [Poor, Good] }
  - { key: day, type: date, label: Day }
  - { key: clock, type: time, label: Time }
  - { key: at, type: datetime, label: Arrival }
  - { key: with, type: text, label: 語る }
  - { key: half, type: calculated, label: Half, value: score / 2 }
`;

test('PSPP reads the labels, levels, dates and missing values', async () => {
  const { job, answer, publish } = await formOf(SURVEY);
  const choices = {
    car: true,
    fuel: 'e',
    doors: '5',
    drinks: ['Tea'],
    top: ['Speed', 'Cost'],
    ratings: { Food: 'Good' },
  };
  const times = { day: '2030-03-27', clock: '09:30', at: '2030-03-27T21:05' };
  const id = await answer({ ...choices, ...times, score: 5, balance: -99, with: 'Zoë and 語 😀' });
  await store.db
    .updateTable('submissions')
    .set({ submitted_at: '2030-12-10T02:00:05.000Z' })
    .where('id', '=', id)
    .execute();
  await answer({ car: false, with: '-99' });
  await publish(`${SURVEY}  - { key: age, type: number, label: Age }\n`);
  await answer({ age: 30.25, score: 2 });

  const { variables, values, labels, valid, output } = await opened(
    { ...job, filter: { timezone: 'America/Los_Angeles' } },
    'MRSETS /DISPLAY NAME=ALL.',
  );
  const described = (name) =>
    ['Label', 'Measurement Level', 'Print Format', 'Missing Values'].map((key) => variables[name][key]);
  expect(
    [
      'fuel',
      'score',
      'balance',
      'ratings_Food',
      'drinks_Black_coffee',
      'day',
      'submittedAt',
      'with_2',
      'half',
    ].map(described),
  ).toEqual([
    ['Fuel', 'Nominal', 'F8.0', '-99; -98; -97'],
    ['Score', 'Ordinal', 'F8.0', '-99; -98; -97'],
    ['Balance', 'Scale', 'F8.0', '-999; -998; -997'],
    ['Ratings: Food', 'Ordinal', 'F8.0', '-99; -98; -97'],
    ['Drinks: Black coffee', 'Nominal', 'F8.0', '-99; -98; -97'],
    ['Day', 'Scale', 'DATE11', '-99; -98; -97'],
    ['Submitted (America/Los_Angeles)', 'Scale', 'DATETIME20.0', ''],
    ['語る', 'Nominal', 'A17', '"        "'],
    ['Half', 'Scale', 'F8.1', '-99; -98; -97'],
  ]);
  expect(values[0]).toMatchObject({
    id,
    submittedAt: '12/09/2030 18:00:05',
    car: '1',
    fuel: '1',
    doors: '5',
    balance: '-99',
    drinks_Tea: '1',
    drinks_Black_coffee: '0',
    top_1: '2',
    day: '03/27/2030',
    clock: '09:30:00',
    at: '03/27/2030 21:05:00',
    with_2: 'Zoë and 語 😀',
    half: '2.5',
  });
  expect(labels[0]).toMatchObject({ car: 'Yes', fuel: 'Électrique', score: 'Great', top_1: 'Speed' });
  expect(labels[1]).toMatchObject({
    fuel: 'not shown',
    score: 'skipped',
    day: 'skipped',
    drinks_Tea: 'skipped',
    age: 'not in this version',
  });
  expect(labels[2]).toMatchObject({ age: '30.25' });
  expect(valid.map(({ balance, with_2 }) => [balance.trim(), with_2.trim()])).toEqual([
    ['-99', 'Zoë and 語 😀'],
    ['', '-99'],
    ['', ''],
  ]);
  expect(output).toMatch(/\$drinks,Drinks,Dichotomies,1,"drinks_Tea\ndrinks_Black_coffee"/);

  const bare = await opened({ ...job, missing: false, columns: 'score,drinks.Tea' });
  expect(bare.values[1]).toEqual({ score: ' ', drinks_Tea: '0' });
  expect(bare.variables.score['Missing Values'] ?? '').toBe('');
});

test('text of every length comes back whole', async () => {
  const lengths = [1, 7, 8, 9, 251, 252, 254, 255, 256, 503, 504, 505, 510, 511, 756, 757, 5000, 32_767];
  const textOf = (bytes) => 'é語x'.repeat(bytes / 6) + 'abcde'.slice(0, bytes % 6);
  const answers = Object.fromEntries(lengths.map((bytes) => [`t${bytes}`, textOf(bytes)]));
  const fields = [...Object.keys(answers), 'long', 'last'].map((key) => field(key));
  const rows = Array.from({ length: 8 }, (_, n) => ({
    ...answers,
    long: '語'.repeat(20_000),
    last: `row ${n}`,
  }));
  const { values } = await opened(await jobWith([fields], rows));
  expect(values).toMatchObject(
    rows.map((row) => ({ ...row, long: expect.stringMatching(/^語+… \[cut: .*]$/) })),
  );
});

test('a repeat is a file of its own, with the chosen answers of its host', async () => {
  const { job } = await dinner();
  const { labels } = await opened({ ...job, sheet: 'guests', columns: 'name,guests#,guests.diet' });
  expect(labels).toEqual([
    { name: 'First Host', guests_no: '1', guests_diet_gf: 'Yes', guests_diet_Nuts: 'Yes' },
    { name: 'First Host', guests_no: '2', guests_diet_gf: 'skipped', guests_diet_Nuts: 'skipped' },
  ]);
  expect((await opened(job)).labels.map(({ guests }) => guests)).toEqual(['2', 'skipped']);
});

test('a key whose type changed is text, and a form with no rows still opens', async () => {
  const job = await jobWith([[field('a', { type: 'number' })], [field('a')]]);
  expect((await opened(job)).values).toEqual([]);
  for (const [version, a] of [
    ['v1', 2.5],
    ['v2', 'two'],
  ])
    await store.addSubmission({
      form: job.form,
      version,
      channel: 'api',
      locale: 'en',
      status: 'new',
      answers: { a },
    });
  expect((await opened(job)).values.map(({ a }) => a)).toEqual(['2.5', 'two']);
});

test('each scale is a variable of its own, and the versions are labelled', async () => {
  const source = (max) =>
    `name: S\nfields: [{ key: ease, type: scale, label: ${'Easy? '.repeat(60)}, min: 1, max: ${max}, maxLabel: Very }]`;
  const { job, answer, publish } = await formOf(source(5));
  await answer({ ease: 5 });
  await publish(source(7));
  await answer({ ease: 5 });
  const [latest, first] = (await store.listVersions(job.form)).map(({ version }) => version);
  const { variables, values, labels } = await opened({ ...job, columns: 'version,ease' });
  expect(values).toEqual([
    { version: '1', ease: '-97', ease_v1: '5' },
    { version: '2', ease: '5', ease_v1: '-97' },
  ]);
  expect(labels).toMatchObject([
    { version: `v1: ${first}`, ease_v1: 'Very' },
    { version: `v2: ${latest} (latest)`, ease: '5' },
  ]);
  expect(variables.ease.Label).toMatch(/^Easy.*… \[1 to 7 \(Very\)]$/);
  expect(variables.ease_v1.Label).toMatch(/… \[1 to 5 \(Very\)]$/);
});

test('names are valid and distinct', async () => {
  const long = '語'.repeat(30);
  expect(variableNames(['a.b', 'a b', 'A_B', 'TO', '_notes', 'x.?', long, `${long}z`])).toEqual([
    'a_b',
    'a_b_2',
    'A_B_3',
    'TO_2',
    'v_notes',
    'x',
    '語'.repeat(21),
    `${'語'.repeat(20)}_2`,
  ]);
  const options = ['😀', '🙂', '$1', 'ß', 'SS', long].map((value) => ({ value, label: long.repeat(4) }));
  const job = await jobWith([
    [field('a', { type: 'multiselect', options }), field('b', { type: 'select', options })],
  ]);
  expect(Object.keys((await opened({ ...job, columns: 'a,b' })).variables)).toHaveLength(7);
});
