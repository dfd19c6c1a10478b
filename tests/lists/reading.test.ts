import { expect, test } from 'vitest';
import { runTests } from '../../src/check/run-tests.ts';
import { fieldsOf } from '../../src/engine/form.ts';
import { lookupIn } from '../../src/fields/list/rows.ts';
import { judge } from '../../src/engine/judge.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { defined, problemsOf, read, REGION, town, TOWNS } from './support.ts';

const PLAIN =
  'fields: [{ key: town, type: select, label: Town, optionsFrom: { file: t.csv, value: code, label: name } }]';

function optionsIn(csv: string | Uint8Array) {
  const verdict = judge(SERVER_ENGINE, localise(defined(PLAIN, { 't.csv': csv }).definition), {});
  const { options } = lookupIn(verdict.slots.get('town')!.field, verdict).search('', 10);
  return options.map(({ value, label }) => [value, label]);
}

test.each<[string, string | Uint8Array]>([
  ['plain', 'code,name\n007,"Zug, Stadt"\n010,Köln\n'],
  ['a byte order mark and CRLF', '\uFEFFcode,name\r\n007,"Zug, Stadt"\r\n010,Köln'],
  ['semicolons', 'code;name\n007;Zug, Stadt\n010;Köln'],
  ['tabs in UTF-16', Buffer.from('\uFEFFcode\tname\r\n007\tZug, Stadt\r\n010\tKöln\r\n', 'utf16le')],
  ['sep=', 'sep=;\ncode;name\n007;Zug, Stadt\n010;Köln'],
  ['empty rows and columns', ',,,\n,code,name,\n\n,007,"Zug, Stadt",\n,,,\n,010,Köln,\n,,,\n'],
  ['a title that is a heading too', 'Code,\nAs of March,\n\ncode,name\n007,"Zug, Stadt"\n010,Köln'],
  ['other case and spaces', ' CODE , Name \n 007 , "Zug, Stadt"\n010, Köln '],
  ['a wrapped cell', 'code,name\n007,"Zug,\nStadt"\n010,Köln'],
])('a list is read with %s, and keeps its zeros', (_, csv) => {
  expect(problemsOf(PLAIN, { 't.csv': csv })).toEqual([]);
  expect(optionsIn(csv)).toEqual([
    ['007', 'Zug, Stadt'],
    ['010', 'Köln'],
  ]);
});

test.each<[string | Uint8Array, string]>([
  ['Towns\n\ncode,name\n1,A\n\n,B\n,C', 'error: row 6 of `t.csv` has nothing under `code` (likewise row 7)'],
  ['code,name\n1,Zug, Stadt', 'error: row 2 of `t.csv` has more cells than the 2 headings'],
  ['code,name\n1,A\n2,"B\n3,C', 'error: the file `t.csv` has a quotation mark in row 3 that is not closed'],
  ['code,name\n"1\n2",A', 'error: row 2 of `t.csv` has a line break or a tab under `code`'],
  [`code,name\n1,${'x'.repeat(301)}`, 'error: row 2 of `t.csv` has more than 300 characters under `name`'],
  ['cod,name\n1,A', 'error: `t.csv` has no column `code`; did you mean `cod`?'],
  ['code;title\n1;A', 'error: `t.csv` has no column `name`; use `code` or `title`'],
  ['code,name,name\n1,A,B', 'error: `t.csv` has two columns headed `name`'],
  ['code,name\n', 'error: the file `t.csv` has no options'],
  [Buffer.from('code,name\n1,Köln', 'latin1'), 'error: the file `t.csv` is not UTF-8 text'],
  ['code,name\n1,A\n2,', 'warning: row 3 of `t.csv` has nothing under `name`, so its value is shown'],
  ['code,name\n1,A\n1,B', 'warning: row 3 of `t.csv` calls the value `1` `B`, but row 2 calls it `A`'],
  ['code,name\n4.01E+12,A', 'warning: row 2 of `t.csv` has the value `4.01E+12`, like a rounded code'],
])('a faulty file is named with its row: %#', (csv, problem) => {
  expect(problemsOf(PLAIN, { 't.csv': csv })).toEqual([expect.stringContaining(problem)]);
});

test('a cell that spells its parent’s answer otherwise is named', () => {
  const files = { 'towns.csv': TOWNS.replace('Genf,north', 'Genf,North') };
  expect(problemsOf(`fields: [${REGION}, ${town()}]`, files)).toEqual([
    expect.stringContaining(
      'warning: row 3 of `towns.csv` has `North` under `region`, but row 2 has `north`',
    ),
  ]);
});

test('a list may have 100,000 rows and no more', () => {
  const rows = (count: number) =>
    `code,name\n${Array.from({ length: count }, (_, n) => `${n},N`).join('\n')}`;
  const { definition } = defined(PLAIN, { 't.csv': rows(100_000) });
  expect(JSON.stringify(definition).length).toBeLessThan(700);
  expect(problemsOf(PLAIN, { 't.csv': rows(100_001) })).toEqual([
    expect.stringContaining('more than 100,000 rows'),
  ]);
});

test('the rows are part of the version', () => {
  const versionWith = (csv: string) => defined(PLAIN, { 't.csv': csv }).definition.version;
  expect(versionWith('code,name\n1,A')).toBe(versionWith('code,name\n1,A'));
  expect(versionWith('code,name\n1,A')).not.toBe(versionWith('code,name\n1,B'));
});

test.each([
  [`fields: [${town()}, ${REGION}]`, '`area` is asked later'],
  [
    `fields: [${REGION}, ${town().replace('region:', 'regoin:')}]`,
    'no column `regoin`; did you mean `region`?',
  ],
  [`fields: [${REGION}, ${town('default: 999')}]`, 'the default `999` is not one of the options'],
  [`fields: [${REGION}, ${town('shuffle: true')}]`, 'cannot be shuffled'],
  [`fields: [${REGION}, ${town('display: radios')}]`, 'always searched'],
  [`fields: [${REGION}, ${town('options: [{ value: x, capacity: 2 }]')}]`, 'cannot have `capacity`'],
  [
    `fields: [${REGION.replace('south', 'south, west')}, ${town()}]`,
    'warning: no row of `towns.csv` has `west` under `region`',
  ],
  [
    `fields: [${REGION}, ${town()}, { key: a, type: text, label: A, when: town == 101 }]`,
    "did you mean `'0101'`?",
  ],
  [
    `fields: [${REGION}, ${town()}, { key: a, type: calculated, value: town.populaton }]`,
    'did you mean `population`?',
  ],
  [
    `fields: [${REGION}, ${town('', 'multiselect')}, { key: a, type: calculated, value: town.population }]`,
    'cannot be read from here',
  ],
  [
    `quotas: [{ key: big, when: town.population > 9, limit: 2 }]\nfields: [${REGION}, ${town()}]`,
    'put the column in a `calculated` field',
  ],
])('a definition is checked against its list: %#', (yaml, problem) => {
  expect(problemsOf(yaml)).toEqual([expect.stringContaining(problem)]);
});

test('one file serves a parent and its child, with a label for each language', () => {
  const yaml = `locales: [en, de]
fields:
  - { key: area, type: select, label: { en: Region, de: Region }, optionsFrom: { file: towns.csv, value: Region } }
  - key: town
    type: select
    label: { en: Town, de: Ort }
    optionsFrom: { file: towns.csv, value: code, label: { en: name, de: name_de }, match: { region: area } }
  - { key: called, type: calculated, value: label(town) }`;
  expect(problemsOf(yaml).filter((problem) => !problem.includes('no translation'))).toEqual([]);
  const { definition } = defined(yaml);
  const german = judge(SERVER_ENGINE, localise(definition, 'de'), { area: 'north', town: 'genf' });
  expect(german.answers).toEqual({ area: 'north', town: '0102', called: 'Genf' });
  const [area] = fieldsOf(german.localised.form);
  expect(
    lookupIn(area!, german)
      .search('', 10)
      .options.map(({ value }) => value),
  ).toEqual(['north', 'south']);
});

test('a definition’s tests follow the cascade and read columns', () => {
  const yaml = (
    size: number,
  ) => `fields: [${REGION}, ${town()}, { key: size, type: calculated, value: town.population / 1000 }]
tests:
  - { name: fits, answers: { area: north, town: '0102' }, stored: { area: north, town: '0102', size: ${size} } }
  - { name: stale, answers: { area: south, town: '0102' }, errors: { town: option } }`;
  expect(read(yaml(200), { 'towns.csv': TOWNS }).diagnostics).toEqual([]);
  expect(runTests(read(yaml(200)))).toEqual([]);
  expect(runTests(read(yaml(201)))).toHaveLength(1);
});
