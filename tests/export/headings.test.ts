import { expect, test } from 'vitest';
import { exportCsv } from '../../src/results/export/csv.ts';
import { formOf, table, workbook } from './party.ts';
import { store, text } from './support.ts';

const headings = 'labels';

test('headings are in the export’s language, on one line, distinct and never a formula', async () => {
  const { job } = await formOf(`name: Alike
locales: [en, de]
fields:
  - { key: home, type: group, label: Home, fields: [{ key: a, type: text, label: { en: Street, de: Straße } }] }
  - { key: work, type: group, label: Work, fields: [{ key: b, type: text, label: { en: street, de: Weg } }] }
  - { key: c, type: text, label: Why? }
  - { key: d, type: text, label: Why? }
  - { key: e, type: text, label: Status }
  - { key: f, type: text, label: "=1+1;=2+2\\n for {{ a }}" }
  - { key: g, type: hidden }
`);
  expect((await table({ ...job, headings }))[0]!.slice(5)).toEqual([
    'Status (status)',
    'Home: Street',
    'Work: street',
    'Why? (c)',
    'Why? (d)',
    'Status (e)',
    "'=1+1;=2+2 for …",
    'g',
  ]);
  expect(await text(exportCsv({ ...job, headings, locale: 'de', columns: 'home,b,f' }))).toBe(
    `\uFEFF"Straße","Weg","'=1+1;=2+2 for …"\r\n`,
  );
});

test('a person reads times in the filter’s zone, and a program in UTC', async () => {
  const { job, answer } = await formOf(`name: Times
fields: [{ key: day, type: date, label: Day }, { key: at, type: datetime, label: Arrival }]`);
  const id = await answer({ day: '1890-05-01', at: '2030-03-27T09:30' });
  const instant = '2030-12-10T02:00:05.000Z';
  await store.db.updateTable('submissions').set({ submitted_at: instant }).where('id', '=', id).execute();
  const asked = { ...job, columns: 'submittedAt,day,at', filter: { timezone: 'America/Los_Angeles' } };
  expect((await table(asked))[1]).toEqual([instant, '1890-05-01', '2030-03-27T09:30']);
  expect(await table({ ...asked, headings })).toEqual([
    ['Submitted (America/Los_Angeles)', 'Day', 'Arrival'],
    ['2030-12-09 18:00:05', '1890-05-01', '2030-03-27 09:30'],
  ]);
  const [submitted, tooEarlyForExcel] = (await workbook({ ...asked, headings })).Submissions[1];
  expect(submitted.getTime() / 1000).toBeCloseTo(Date.parse('2030-12-09T18:00:05Z') / 1000, 1);
  expect(tooEarlyForExcel).toBe('1890-05-01');
});

test('a repeat’s label names its sheet, without what Excel forbids', async () => {
  const { job } = await formOf(`name: Sheets
fields: [{ key: r, type: repeat, label: "Who's coming? [a/b]", max: 2, fields: [{ key: a, type: text, label: A }] }]`);
  expect(Object.keys(await workbook({ ...job, headings }))[1]).toBe('Who’s coming a b');
});
