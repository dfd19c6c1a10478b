import { strFromU8, unzipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { sheetNames } from '../../src/results/export/xlsx/text.ts';
import { exportWorkbook, WORKBOOK_LIMITS } from '../../src/results/export/workbook.ts';
import { field, GUESTS, jobWith, PARTY } from './support.ts';

async function workbook(job) {
  const sheets = await readXlsxFile(Buffer.concat(await Array.fromAsync(exportWorkbook(job))), {
    trim: false,
  });
  return Object.fromEntries(sheets.map(({ sheet, data }) => [sheet, data]));
}

test('text stays text, numbers are numbers, and text that is too long says so', async () => {
  const exact = [
    '00420',
    '=1+1',
    ' <b>&amp; ',
    'a\0\x1b\x7f\r\n\tb\uFFFD',
    '_x0041_',
    '_x0041\0',
    'constructor',
    '__proto__',
    '😀',
    -2.5,
    0,
    false,
  ];
  const job = await jobWith(
    [[field('a')]],
    [...exact, '😀'.repeat(20_000)].map((a) => ({ a })),
  );
  const cells = (await workbook(job)).Submissions.slice(1).map((row) => row[6]);
  const long = cells.pop();
  expect(cells).toEqual(exact);
  expect(long).toMatch(/^😀+… \[cut: /u);
  expect(long.length).toBeLessThanOrEqual(32_767);
});

test('a number with a format keeps its value, in a cell that shows the format', async () => {
  const formats = [{ currency: 'GBP' }, { percent: true, decimals: 1 }];
  const fields = formats.map((format, place) => ({ ...field(`n${place}`), type: 'number', format }));
  const job = await jobWith([fields as never], [{ n0: 1200.5, n1: 25 }]);
  expect((await workbook(job)).Submissions[1].slice(6)).toEqual([1200.5, 25]);
  const parts = unzipSync(Buffer.concat(await Array.fromAsync(exportWorkbook(job))));
  expect(strFromU8(parts['xl/styles.xml']!)).toMatch(/&quot;£&quot;#,##0.00".*#,##0.0&quot;%&quot;/);
  expect(strFromU8(parts['xl/worksheets/sheet1.xml']!)).toContain('<c r="G2" s="3"><v>1200.5</v>');
});

test('has linked sheets, marks and the codebook', async () => {
  const sheets = await workbook(await jobWith([GUESTS], [PARTY]));
  expect(Object.keys(sheets)).toEqual(['Submissions', 'guests', 'guests.pets', 'Codebook']);
  const [id] = sheets.Submissions[1];
  expect(sheets.Submissions[1][6]).toBe(2);
  expect(sheets.guests.slice(1)).toEqual([
    [id, 1, '007', '[skipped]', '[not shown]'],
    [id, 2, '[skipped]', true, 2],
  ]);
  expect(sheets['guests.pets'].at(-1)).toEqual([id, 2, 2, '=Dog']);
  expect(sheets.Codebook.map((row) => row[1])).toEqual(expect.arrayContaining(['pet', '[not shown]']));
});

test('sheet names fit Excel’s rules', () => {
  const long = 'a'.repeat(40);
  expect(sheetNames(['Submissions', 'submissions', 'History', long, `${long}.b`])).toEqual([
    'Submissions',
    'submissions~2',
    'History~2',
    'a'.repeat(31),
    `${'a'.repeat(29)}~2`,
  ]);
});

test('the row limit counts the entries of repeats too', async () => {
  const job = await jobWith([GUESTS], [{ guests: Array(WORKBOOK_LIMITS.rows).fill({}) }]);
  await expect(workbook(job)).rejects.toThrow('A workbook holds at most 50,000 rows');
});
