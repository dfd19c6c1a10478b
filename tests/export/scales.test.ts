import { expect, test } from 'vitest';
import { exportCodebookJson } from '../../src/results/export/codebook.ts';
import { exportCsv } from '../../src/results/export/csv.ts';
import { exportJsonl } from '../../src/results/export/jsonl.ts';
import { exportWorkbook } from '../../src/results/export/workbook.ts';
import { formOf, table } from './party.ts';
import { store, text } from './support.ts';

const form = (...fields: string[]) => `name: Scales\nfields: [${fields.map((each) => `{ ${each} }`).join()}]`;
const scale = (max: number, label = 'Ease') => `key: a, type: scale, label: ${label}, min: 1, max: ${max}`;

/** Each step publishes a version and answers it. */
async function through(...steps: [field: string, answer: unknown][]) {
  const made = await formOf(form(steps[0]![0]));
  for (const [field, a] of steps) {
    await made.publish(form(field));
    await made.answer({ a });
  }
  return { ...made.job, columns: 'a' };
}

const lines = async (job) => (await table(job)).map((row) => row.join('|'));

async function warnings(write, job) {
  const told = [];
  await Array.fromAsync(write({ ...job, onWarning: (message) => told.push(message) }));
  return told;
}

const job = await through([scale(5, 'Easy'), 1], [scale(5), 2], [scale(7), 7]);

test('a changed scale has a column of its own, and rewording changes nothing', async () => {
  expect(await lines({ ...job, wide: true })).toEqual(['a|a@v1', '|1', '|2', '7|']);
  expect((await lines({ ...job, headings: 'labels' }))[0]).toBe('Ease [1 to 7]|Ease [1 to 5]');
  expect(await lines({ ...job, wide: true, columns: 'a@v1', missing: true })).toEqual([
    'a@v1',
    '1',
    '2',
    '[not in this version]',
  ]);
  const { variables } = JSON.parse(await text(exportCodebookJson({ ...job, wide: true })));
  expect(variables.map(({ column, max }) => [column, max])).toEqual([
    ['a', 7],
    ['a@v1', 5],
    ['a@v1', 5],
  ]);
});

test('a plain export keeps its one column, and warns if it holds two scales', async () => {
  expect(await lines(job)).toEqual(['a', '1', '2', '7']);
  for (const write of [exportCsv, exportJsonl, exportWorkbook])
    expect(await warnings(write, { ...job, columns: undefined })).toEqual([
      expect.stringContaining('"a" has answers on different scales (1 to 7; 1 to 5)'),
    ]);
  const version = (await store.listVersions(job.form))
    .slice(1)
    .map((each) => each.version)
    .join();
  for (const more of [{ wide: true }, { headings: 'labels' }, { columns: 'id' }, { filter: { version } }])
    expect(await warnings(exportCsv, { ...job, ...more })).toEqual([]);
});

const matrix = (columns: string) => `key: a, type: matrix, label: A, rows: [r], columns: [${columns}]`;
const turned = (low: string, high: string) => `${scale(5)}, minLabel: ${low}, maxLabel: ${high}`;
const ranking = (max: number) => `key: a, type: ranking, label: A, max: ${max}, options: [x, y, z]`;
const repeat = (max: number) => `key: a, type: repeat, label: R, max: 2, fields: [{ ${scale(max)} }]`;

test.each([
  ['a matrix', [matrix('x, y'), { r: 'x' }], [matrix('x, y, z'), { r: 'z' }], {}, ['a.r|a.r@v1', '|x', 'z|']],
  ['turned ends', [turned('Bad', 'Good'), 1], [turned('Good', 'Bad'), 2], {}, ['a|a@v1', '|1', '2|']],
  [
    'a scale that became an NPS',
    [scale(5), 1],
    ['key: a, type: nps, label: A', 9],
    {},
    ['a|a@v1', '|1', '9|'],
  ],
  ['a ranking', [ranking(1), ['x']], [ranking(2), ['y', 'z']], {}, ['a.1|a.2|a.1@v1', '||x', 'y|z|']],
  [
    'a repeat’s question',
    [repeat(5), [{ a: 1 }]],
    [repeat(7), [{ a: 7 }]],
    { sheet: 'a', columns: 'a.a' },
    ['a.a|a.a@v1', '|1', '7|'],
  ],
])('%s is kept apart too', async (_, before, after, more, expected) => {
  expect(await lines({ ...(await through(before, after)), wide: true, ...more })).toEqual(expected);
});
