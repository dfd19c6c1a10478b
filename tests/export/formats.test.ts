import { expect, test } from 'vitest';
import { exportCsv } from '../../src/results/export/csv.ts';
import { exportJsonl } from '../../src/results/export/jsonl.ts';
import { readAll } from '../store/fixtures.ts';
import { add, jobWith, store, text } from './support.ts';

const META = '\uFEFFid,submittedAt,version,channel,locale,status';

test('columns come from every version by key, with no submissions and no notes', async () => {
  const job = await jobWith([
    [{ key: 'diet' }, { key: 'name' }],
    [{ key: 'intro', type: 'note' }, { key: 'name' }, { key: 'size' }],
  ]);
  expect(await text(exportCsv(job))).toBe(`${META},name,size,diet\r\n`);
  expect(await text(exportJsonl(job))).toBe('');
});

test('keys that shadow a column or something built in keep their own answers', async () => {
  const keys = ['status', 'ID', 'constructor', 'toString'];
  const job = await jobWith([keys.map((key) => ({ key }))], [{ status: 'single', ID: 7, toString: 'x' }]);
  const [{ id, submittedAt }] = await readAll(store, job.form);
  expect(await text(exportCsv(job))).toBe(
    `${META},answers.status,answers.ID,constructor,toString\r\n` +
      `"${id}","${submittedAt}","v1","api","en","new","single",7,,"x"\r\n`,
  );
});

test.each([
  ['Zoë, "بيت"', '"Zoë, ""بيت"""'],
  ['two\nlines', '"two\nlines"'],
  ['=1+1', `"'=1+1"`],
  ['+44 20', `"'+44 20"`],
  ['@SUM(A1)', `"'@SUM(A1)"`],
  ['\t=1', `"'\t=1"`],
  ['-3', `"'-3"`],
  ['00420', '"00420"'],
  [-3, '-3'],
  [2.5, '2.5'],
  [0, '0'],
  [false, 'false'],
  [true, 'true'],
  [undefined, ''],
  [['a', 'b'], '"a; b"'],
  [['a; b'], '"a\\; b"'],
  [['a\\', 'b'], '"a\\\\; b"'],
  [['=1', 'b'], `"'=1; b"`],
  [[{ name: 'x' }], '"[{""name"":""x""}]"'],
])('the answer %j is the cell %s', async (answer, cell) => {
  const job = await jobWith([[{ key: 'a' }]], [{ a: answer }]);
  expect((await text(exportCsv(job))).split('"new",')[1]).toBe(`${cell}\r\n`);
});

test('JSONL has each submission unchanged on a line of its own', async () => {
  const job = await jobWith([[{ key: 'a' }]], [{ a: '=1\n2' }, { a: false }, { a: ['00420'] }]);
  const lines = (await text(exportJsonl(job))).split('\n');
  expect(lines.pop()).toBe('');
  expect(lines.map((line) => JSON.parse(line))).toEqual(await readAll(store, job.form));
});

test.each([
  [exportCsv, 1001],
  [exportJsonl, 1000],
])('%o reads only as it is consumed, and lets other work run', async (exporter, lineCount) => {
  const job = await jobWith([[{ key: 'a' }]], Array(1000).fill({ a: 1 }));
  let rowsRead = 0;
  const reports = store.reports.withPlugin({
    transformQuery: ({ node }) => node,
    transformResult: async ({ result }) => ((rowsRead += result.rows.length), result),
  });
  const chunks = exporter({ ...job, store: { ...store, reports } });
  const first = (await chunks.next()).value;
  expect(rowsRead).toBeLessThan(500);
  let readAtNextTurn = Infinity;
  setImmediate(() => (readAtNextTurn = rowsRead));
  expect((first + (await text(chunks))).match(/\n/g)).toHaveLength(lineCount);
  expect(readAtNextTurn).toBeLessThan(500);
});

test('a scan that finds nothing still stops when nobody waits for it', async () => {
  const job = await jobWith([[{ key: 'a' }]], [{ a: 1 }]);
  const chunks = exportCsv({ ...job, filter: { field: 'a', value: 'b' }, signal: AbortSignal.abort() });
  await expect(text(chunks)).rejects.toThrow('cancelled');
});

/** The lines of the CSV, without the first six columns. */
async function answerLines(job) {
  const lines = (await text(exportCsv(job))).split('\r\n').slice(0, -1);
  return lines.map((line) => line.split(',').slice(6).join(','));
}

const rows = (...values) => values.map((value) => ({ value, label: 'Same' }));
const file = (id, name) => ({ id, name, type: 'image/png', size: 1 });

test.each([
  [
    {
      type: 'group',
      fields: [
        { key: 'b', type: 'text' },
        { key: 'g', type: 'group', fields: [{ key: 'c', type: 'number' }] },
      ],
    },
    { c: 1 },
    'b,c',
    ',1',
  ],
  [
    { type: 'matrix', rows: rows('x', 'y, z', 'constructor') },
    { a: { 'y, z': '=1' } },
    'a.x,"a.y, z",a.constructor',
    `,"'=1",`,
  ],
  [{ type: 'matrix', rows: rows('x') }, {}, 'a.x', ''],
  [
    { type: 'matrix', key: 'answers', rows: rows('id') },
    { answers: { id: '1' } },
    'answers.answers.id',
    '"1"',
  ],
  [{ type: 'ranking', options: rows('x', 'y') }, { a: ['y', 'x'] }, 'a', '"y; x"'],
  [{ type: 'file' }, { a: file('f1', '=cmd.png') }, 'a.name,a.id', `"'=cmd.png","f1"`],
  [
    { type: 'file', multiple: true },
    { a: [file('f1', 'a;b'), file('f2', 'c')] },
    'a.name,a.id',
    '"a\\;b; c","f1; f2"',
  ],
  [{ type: 'hidden' }, { a: '@poster' }, 'a', `"'@poster"`],
  [{ type: 'calculated' }, { a: -2.5 }, 'a', '-2.5'],
  [{ type: 'time' }, { a: '09:30' }, 'a', '"09:30"'],
  [{ type: 'datetime' }, { a: '2027-03-01T09:30' }, 'a', '"2027-03-01T09:30"'],
  [
    { type: 'repeat', min: 0, max: 5, fields: [{ key: 'b', type: 'text' }] },
    { a: [{ b: '=1' }, { b: 2 }] },
    'a',
    '"[{""b"":""=1""},{""b"":2}]"',
  ],
])('the field %j with the answers %j', async (field, answers, header, line) => {
  expect(await answerLines(await jobWith([[field]], [answers]))).toEqual([header, line]);
});

test('a key that changed its type keeps the columns of each, side by side', async () => {
  const job = await jobWith([
    [{ type: 'text' }, { key: 'b' }],
    [{ type: 'file' }],
    [{ type: 'matrix', rows: rows('old', 'length') }],
    [{ type: 'matrix', rows: rows('length') }, { key: 'b' }],
  ]);
  const answers = ['words', file('f1', 'x.png'), { old: 'o' }, { length: 'l' }];
  for (const [index, a] of answers.entries()) {
    await add(job, { version: `v${index + 1}`, answers: { a } });
  }
  expect(await answerLines(job)).toEqual([
    'a.length,a.old,a.name,a.id,a,b',
    ',,,,"words",',
    ',,"x.png","f1",,',
    ',"o",,,,',
    '"l",,,,,',
  ]);
});
