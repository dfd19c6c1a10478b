/** Files that are too large or too deep get a refusal that names the limit. */
import { execFileSync } from 'node:child_process';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { importSurveyJs } from '../../src/importers/surveyjs/index.ts';
import { writeDefinition } from '../../src/importers/write.ts';
import { importXlsForm } from '../../src/importers/xlsform/index.ts';
import { formDocument } from '../../src/render/document.ts';
import { row, table, workbook } from '../importers/workbooks.ts';
import { siteOf } from '../parity/app.ts';

const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, at) => make(at));
const list = (length: number) => `[${times(length, (at) => `v${at}`).join(', ')}]`;

const FORM = 'name: Limits\nfields:\n- { key: a, type: text, label: A }\n';
const described = (text: string) => `${FORM}description: ${JSON.stringify(text)}`;
const repeated = (field: string) =>
  `${FORM}- { key: r, type: repeat, label: R, min: 100, fields: [${field}] }`;
const aliased = (links: number) =>
  `${FORM}tests:\n- answers:\n    k0: &a0 x\n${times(links, (at) => `    k${at + 1}: &a${at + 1} [*a${at}]\n`).join('')}`;

test.for([
  ['quotes', described(`${'>'.repeat(9000)} a`), 'deeper than 100 levels'],
  ['lists on one line', described(`${'1. - '.repeat(51)}a`), 'deeper than 100 levels'],
  [
    'indented lists',
    described(times(110, (at) => `${'  '.repeat(at)}- a`).join('\n')),
    'deeper than 100 levels',
  ],
  ['emphasis', described(`${'*'.repeat(1001)}a${'*'.repeat(1000)}`), 'more than 2,000 of the marks'],
  [
    'a translation',
    `${FORM}locales: [de]\nthanks: { de: "${'['.repeat(2001)}" }`,
    'more than 2,000 of the marks',
  ],
  ['lines', described('a\n'.repeat(5001)), 'more than 5,000 lines'],
  ['aliases', aliased(70), 'deeper than 64 levels'],
  [
    'cells',
    `${FORM}- { key: m, type: matrix, label: M, rows: ${list(400)}, columns: ${list(400)} }`,
    '100,000 choices',
  ],
  ['places', repeated(`{ key: o, type: ranking, label: O, options: ${list(40)} }`), '100,000 choices'],
  ['points', repeated(times(99, (at) => `{ key: n${at}, type: nps, label: N }`).join()), '100,000 choices'],
  ['errors', FORM + times(5000, (at) => `k${at}: 1\n`).join(''), 'too many errors to read on'],
  ['brackets', FORM + ']'.repeat(100_000), 'not valid YAML'],
  ['commas', `${FORM}origins: [${','.repeat(100_000)}]`, 'not valid YAML'],
  [
    'an expression',
    `${FORM}- { key: b, type: text, label: B, when: ${'not '.repeat(900)}a }`,
    'deeper than 32 levels',
  ],
] as const)('a definition is refused for its %s', ([, source, cause]) => {
  const { definition, diagnostics } = readDefinition(source, 'limits.yaml');
  expect(definition).toBeUndefined();
  expect(diagnostics.length).toBeLessThanOrEqual(1001);
  expect(diagnostics.at(-1)!.message).toContain(cause);
});

test.for([
  ['quotes', described(`${'> '.repeat(100)}Deep`)],
  ['emphasis', described(`${'*'.repeat(1000)}Deep${'*'.repeat(1000)}`)],
  ['terms', described(times(300, (at) => `${at}. **Deep** [a link](/a) ${'_'.repeat(40)}`).join('\n\n'))],
  ['aliases', `description: Deep\n${aliased(50)}`],
])('a definition with %s inside the limits is shown', ([, source]) => {
  const { definition } = readDefinition(source!, 'limits.yaml');
  expect(formDocument(siteOf([definition!]), definition!, 'en')).toContain('Deep');
});

test('a small heap refuses a file that it could not hold', () => {
  const program = `
    import { readDefinition } from '${new URL('../../src/definition/read.ts', import.meta.url)}';
    console.log(readDefinition('origins: [' + '[],'.repeat(690_000) + ']', 'a.yaml').diagnostics[0].fix);`;
  const flags = ['--max-old-space-size=256', '--input-type=module', '--eval', program];
  expect(execFileSync(process.execPath, flags, { encoding: 'utf8' })).toContain('give Node more memory');
});

const TEXT = { type: 'text', name: 'a', inputType: 'number' };
const fromSurveyJs = (survey: object | string) =>
  importSurveyJs(Buffer.from(typeof survey === 'string' ? survey : JSON.stringify(survey)), 'limits');
const doubling = (at: number) => ({
  name: `t${at}`,
  type: 'panel',
  elements: times(2, () => (at < 24 ? { questionTemplateName: `t${at + 1}` } : TEXT)),
});

test.for([
  ['size', ' '.repeat(10_000_001), 'larger than 10 MB'],
  ['brackets', '['.repeat(100_000), 'deeper than 100 levels on line 1'],
  ['pages', { pages: times(201, () => ({ elements: [TEXT] })) }, 'more than 200 pages'],
  [
    'templates',
    { questionTemplates: times(25, doubling), elements: [doubling(0)] },
    'more than 2,500 questions',
  ],
  [
    'ranges',
    { elements: times(60, () => ({ type: 'dropdown', choicesMax: 999 })) },
    'more than 50,000 choices',
  ],
  ['HTML', { elements: [{ type: 'html', html: '<div><b>'.repeat(5000) }] }, 'HTML deeper than 200 levels'],
  [
    'shared texts',
    {
      questionTemplates: [{ name: 't', title: 'a'.repeat(1e6) }],
      elements: times(11, () => ({ questionTemplateName: 't' })),
    },
    'more than 10,000,000 characters',
  ],
] as const)('a SurveyJS file is refused for its %s', ([, survey, cause]) => {
  expect(() => fromSurveyJs(survey)).toThrow(cause);
});

test.for([`${'!'.repeat(7900)}{a}`, `{a}${'-1'.repeat(3900)}`, `${'('.repeat(7900)}{a}`])(
  'a SurveyJS condition that nests too deeply is reported and left out: %#',
  (visibleIf) => {
    const imported = fromSurveyJs({ elements: [TEXT, { type: 'text', name: 'b', visibleIf }] });
    expect(writeDefinition(imported).carried).toMatchObject({ questions: 2, conditions: 0 });
    expect(imported.ledger.losses[0]!.message).toMatch(/it nests too deeply$/);
  },
);

test('a long chain of SurveyJS calculations that name later ones is cut, and reported', () => {
  const calculatedValues = times(1000, (at) => ({ name: `c${at}`, expression: `{c${at + 1}} * 2` }));
  const { ledger } = fromSurveyJs({ elements: [TEXT], calculatedValues });
  expect(ledger.losses.map(({ message }) => message).join()).toContain('too many later calculations');
});

test.for([
  ['a far cell', `<row r='9000'><c r='XFD9000'><v>1</v></c></row>`, 'as far as row 9000 and column 16384'],
  ['a column that no sheet has', `<row r='3'><c r='ZZZZZ3'><v>1</v></c></row>`, 'is damaged'],
  ['a row that no sheet has', '<row r="90000000"><c><v>1</v></c></row>', 'is damaged'],
  ['deep XML', '<a>'.repeat(100_000), 'is damaged'],
])('a workbook is refused for %s', async ([, xml, cause]) => {
  const files = unzipSync(await workbook({ survey: table(row('text', 'a')) }));
  const sheet = 'xl/worksheets/sheet1.xml';
  files[sheet] = strToU8(strFromU8(files[sheet]!).replace('</sheetData>', `${xml}</sheetData>`));
  await expect(importXlsForm(Buffer.from(zipSync(files)), 'limits')).rejects.toThrow(cause);
});

test('a workbook that lists a sheet which it does not hold is refused as damaged', async () => {
  const files = unzipSync(await workbook({ survey: table(row('text', 'a')) }));
  const links = 'xl/_rels/workbook.xml.rels';
  files[links] = strToU8(strFromU8(files[links]!).replace('"rId1"', '"other"'));
  await expect(importXlsForm(Buffer.from(zipSync(files)), 'limits')).rejects.toThrow('is damaged');
});
