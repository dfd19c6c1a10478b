import { expect, test } from 'vitest';
import { exportCodebookCsv, exportCodebookJson } from '../../src/results/export/codebook.ts';
import { exportCsv } from '../../src/results/export/csv.ts';
import { exportJsonl } from '../../src/results/export/jsonl.ts';
import { add, field, GUESTS, isTrue, jobWith, PARTY, store, text } from './support.ts';

/** Without quotes, and without the columns before `from`. */
async function lines(job, from = 6) {
  const all = (await text(exportCsv(job))).replaceAll('"', '').split('\r\n').slice(0, -1);
  return all.map((line) => line.split(',').slice(from).join(','));
}

test('not shown, skipped and not in this version are told apart, each by its own version', async () => {
  const car = field('car', { type: 'boolean' });
  const job = await jobWith(
    [
      [car, field('colour', { when: isTrue('car') })],
      [car, field('colour'), field('source', { type: 'hidden' })],
    ],
    [{ car: false }, { car: true }, { car: true, colour: '[skipped]' }],
  );
  await add(job, { version: 'v2', answers: { car: false } });
  expect(await lines({ ...job, missing: true })).toEqual([
    'car,colour,source',
    'false,[not shown],[not in this version]',
    'true,[skipped],[not in this version]',
    'true,\\[skipped],[not in this version]',
    'false,[skipped],[not shown]',
  ]);
  expect((await lines(job)).slice(1)).toEqual(['false,,', 'true,,', 'true,[skipped],', 'false,,']);
});

test('a condition on the date is judged at the time of the submission', async () => {
  const when = { source: "today() < '2020-01-01'", tree: ['lt', ['today'], '2020-01-01'] };
  const job = await jobWith([[field('early', { when })]], [{}]);
  const { id } = await add(job, {});
  await store.db
    .updateTable('submissions')
    .set({ submitted_at: '2019-06-01T00:00:00.000Z' })
    .where('id', '=', id)
    .execute();
  expect(await lines({ ...job, missing: true })).toEqual(['early', '[not shown]', '[skipped]']);
});

test('labels come from each submission’s version, in the chosen locale', async () => {
  const version = (en, de) => {
    const options = [{ value: 't', label: { translations: { en, de } } }];
    const fields = [
      field('drinks', { type: 'multiselect', options }),
      field('best', { type: 'matrix', rows: [{ value: 'am' }], columns: options }),
      field('ok', { type: 'boolean' }),
      field('typed'),
    ];
    return { locales: ['en', 'de'], fields };
  };
  const answers = { drinks: ['t'], best: { am: 't' }, ok: false, typed: 't' };
  const job = {
    ...(await jobWith([version('Tea', 'Tee'), version('Chai', 'Gewürztee')], [answers])),
    labels: true,
  };
  await add(job, { version: 'v2', answers });
  expect((await lines(job)).slice(1)).toEqual(['Tea,Tea,No,t', 'Chai,Chai,No,t']);
  expect((await lines({ ...job, locale: 'de-AT' })).slice(1)).toEqual([
    'Tee,Tee,Nein,t',
    'Gewürztee,Gewürztee,Nein,t',
  ]);
  await expect(lines({ ...job, locale: 'fr' })).rejects.toThrow('no locale "fr". Its locales are: en, de.');
});

test('each repeat is a sheet that links to the one around it', async () => {
  const job = await jobWith([[field('guests')], GUESTS], [{ guests: 'text in an earlier version' }]);
  const { id } = await add(job, { version: 'v2', answers: PARTY });
  expect(await lines({ ...job, sheet: 'guests.pets' }, 0)).toEqual([
    '\uFEFFid,guests#,guests.pets#,pet',
    `${id},2,1,Cat`,
    `${id},2,2,'=Dog`,
  ]);
  expect((await lines({ ...job, sheet: 'guests', missing: true }, 1)).slice(0, 2)).toEqual([
    'guests#,answers.id,hasPets,pets',
    '1,007,[skipped],[not shown]',
  ]);
  await expect(lines({ ...job, sheet: 'pets' })).rejects.toThrow('The repeats are: guests, guests.pets.');
});

test('JSONL keeps the reasons beside the answers', async () => {
  const job = await jobWith([GUESTS], [PARTY]);
  const { answers, missing } = JSON.parse(await text(exportJsonl({ ...job, missing: true })));
  expect(answers).toEqual(PARTY);
  expect(missing).toEqual({
    'guests[0].hasPets': 'skipped',
    'guests[0].pets': 'not shown',
    'guests[1].id': 'skipped',
  });
});

test('the codebook has a row for each meaning of a column', async () => {
  const fields = (label) => [
    field('car', { type: 'boolean', required: true }),
    field('g', {
      type: 'group',
      when: isTrue('car'),
      fields: [
        field('fuel', {
          type: 'select',
          label,
          when: isTrue('x'),
          options: [{ value: 'e', label: 'Electric' }],
        }),
      ],
    }),
  ];
  const job = await jobWith([fields('Fuel'), fields('=Power')]);
  expect((await text(exportCodebookCsv(job))).replaceAll('"', '').split('\r\n').slice(1)).toEqual([
    ',car,car,car,boolean,,,,true,,,v2; v1',
    ",fuel,fuel,'=Power,select,e = Electric,,,false,(car) and (x),,v2",
    ',fuel,fuel,Fuel,select,e = Electric,,,false,(car) and (x),,v1',
    '',
  ]);
  const { variables } = JSON.parse(await text(exportCodebookJson(await jobWith([GUESTS]))));
  expect(variables.at(-1)).toMatchObject({ sheet: 'guests.pets', column: 'pet', shownWhen: 'hasPets' });
});
