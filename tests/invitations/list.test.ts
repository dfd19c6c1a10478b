import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readList } from '../../src/accounts/invitations/list.ts';
import { define } from '../parity/app.ts';

const FORM = define(
  'staff',
  `access: invite
locales: [en, de, pt-BR]
fields:
  - { key: team, type: hidden }
  - { key: staff_id, type: hidden }
  - { key: mood, type: text, label: Mood }`,
);
const read = (content: string | Uint8Array, encoding?: string) => readList({ content, encoding }, FORM);

const CSV = 'email,label,team\nann@example.org,"Lee, Ann",Sales\nzoe@example.org,Zoë Müller,R&D\n';
const PEOPLE = [
  { email: 'ann@example.org', label: 'Lee, Ann', locale: 'en', values: { team: 'Sales' } },
  { email: 'zoe@example.org', label: 'Zoë Müller', locale: 'en', values: { team: 'R&D' } },
];
const withDelimiter = (mark: string) => CSV.replace(/,(?! )/g, mark);

function workbook(rows: string[][]) {
  const cells = (row: string[], number: number) =>
    row
      .map(
        (text, place) =>
          `<c r="${'ABCD'[place]}${number}" t="inlineStr"><is><t>${text.replace('&', '&amp;')}</t></is></c>`,
      )
      .join('');
  const body = rows.map((row, place) => `<row r="${place + 1}">${cells(row, place + 1)}</row>`).join('');
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  return zipSync({
    'xl/workbook.xml': strToU8(
      `<workbook xmlns:r="${relations}"><sheets><sheet name="People" sheetId="1" r:id="one"/></sheets></workbook>`,
    ),
    'xl/_rels/workbook.xml.rels': strToU8(
      `<Relationships><Relationship Id="one" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    ),
    'xl/worksheets/sheet1.xml': strToU8(`<worksheet><sheetData>${body}</sheetData></worksheet>`),
  });
}

test.each<[string, string | Uint8Array, number?]>([
  ['plain', Buffer.from(CSV)],
  ['a byte order mark and CRLF', Buffer.from(`\uFEFF${CSV.replaceAll('\n', '\r\n')}`)],
  ['CR alone', CSV.replaceAll('\n', '\r')],
  ['“Unicode text”', Buffer.from(`\uFEFF${withDelimiter('\t')}`, 'utf16le')],
  ['UTF-16, big end first', Buffer.from(`\uFEFF${CSV}`, 'utf16le').swap16()],
  ['semicolons', withDelimiter(';')],
  ['pasted cells', withDelimiter('\t').replaceAll('"', '')],
  ['sep=', `sep=;\r\n${withDelimiter(';')}`],
  ['spaces after commas', CSV.replace(/,(?! )/g, ', ')],
  ['other headings', CSV.replace('email,label,team', '" E-Mail ",Name,TEAM\u00A0')],
  ['a title and empty rows', `"Staff; 2030, all",,\n,,\n\n${CSV}\n,,\n`, 5],
  ['empty columns', CSV.replace(/^(?=.)/gm, ',').replaceAll('\n', ',,\n')],
  [
    'mailto: and invisible marks',
    CSV.replace('ann@example.org', '\u202Amailto:ann@example.org\u200B\u202C '),
  ],
  [
    'a name beside the address',
    'email\tteam\nLee, Ann <ann@example.org>\tSales\n"Zoë Müller" <zoe@example.org>\tR&D',
  ],
  [
    'a workbook',
    workbook([
      ['Staff'],
      [],
      ['E-mail', 'Label', 'Team'],
      ...PEOPLE.map(({ email, label, values }) => [email, label, values.team]),
    ]),
    4,
  ],
])('%s', async (_name, content, row = 2) => {
  const people = PEOPLE.map((person, place) => ({ ...person, row: row + place }));
  expect(await read(content)).toEqual({ people, bad: [], twins: [], remarks: [] });
});

test('a legacy encoding is named, and read once it is given', async () => {
  const bytes = Buffer.from(CSV, 'latin1');
  await expect(read(bytes)).rejects.toThrow('windows-1252');
  expect((await read(bytes, 'windows-1252')).people).toMatchObject(PEOPLE);
  await expect(read(bytes, 'excel')).rejects.toThrow('“excel” is not an encoding');
});

test('each bad row has the number that the spreadsheet shows, and its cause', async () => {
  const { people, bad, twins } = await read(
    [
      'sep=,',
      'Staff',
      'email,label,staff_id',
      'ann@example.org,"Ann\nLee",1',
      '',
      ',Bo,2',
      'cy@example,Cy,3',
      '"di@example.org; ed@example.org",Di,4',
      'flo@example.org,Flo,Jr.,5',
      'gus@example.org,Gus,1.23457E+15',
      'hal@example.org,Hal,#N/A',
      'ANN@Example.org,Ann,9',
      '"ivy@example.org\r\nBcc: x",Ivy,6',
      'jo@example.org,"Jo,7\nkim@example.org,Kim,8\nlu@example.org,Lu",9',
    ].join('\n'),
  );
  expect(people).toMatchObject([{ row: 3, label: 'Ann Lee' }]);
  expect(bad.map(({ row, cause }) => `${row} ${cause}`)).toEqual([
    '5 it has no email address',
    '6 “cy@example” is not an email address',
    expect.stringMatching(/^7 .* more than one address/),
    expect.stringMatching(/^8 it has more cells/),
    expect.stringMatching(/^9 .*digits the spreadsheet has cut/),
    expect.stringMatching(/^10 .*formula’s error/),
    expect.stringMatching(/^12 .*not an email address/),
    expect.stringMatching(/^13 .*takes in the rows below/),
  ]);
  expect(twins).toEqual([{ row: 11, cause: 'ANN@Example.org is in row 3 too, whose values are used' }]);
});

test('columns that are not used are named', async () => {
  const { people, remarks } = await read(
    'Email,First name,Surname,Staff ID,Teem,Mood,Desk\na@example.org,Ann,Lee,007,x,y,z',
  );
  expect(people).toMatchObject([{ label: 'Ann Lee', values: { staff_id: '007' } }]);
  expect(remarks).toEqual([
    expect.stringMatching(/“Teem”.*hidden field “team”/),
    expect.stringMatching(/“Mood”.*only hidden fields/),
    expect.stringMatching(/“Desk”.*no hidden field/),
  ]);
});

test('a language is a tag or a name', async () => {
  const languages = ['DE', 'de_AT', 'German', 'Deutsch', 'português', 'pt', '', 'it'];
  const rows = languages.map((language, place) => `p${place}@example.org,${language}`);
  const { people, remarks } = await read(['email,Language', ...rows].join('\n'));
  expect(people.map(({ locale }) => locale).join(' ')).toBe('de de de de pt-BR pt-BR en en');
  expect(remarks).toEqual([expect.stringContaining('“it” (first in row 9), so those people get English.')]);
});

test('addresses alone need no heading', async () => {
  const { people } = await read('a@example.org\n\nBo Kim <b@example.org>, c@example.org;\nDi\td@example.org');
  expect(people.map(({ row, email, label }) => `${row} ${email} ${label}`.trim())).toEqual([
    '1 a@example.org',
    '3 b@example.org Bo Kim',
    '3 c@example.org',
    '4 d@example.org Di',
  ]);
});

describe('a list that cannot be read', () => {
  test.each<[string, string | Uint8Array]>([
    ['The list is empty', ' \r\n\n'],
    ['nobody below', 'email,label\n,\n'],
    ['No column has the heading “email”. Row 1 has “who,team”', 'who,team\na@example.org,x'],
    ['Two columns have the heading “email”', 'email,E-Mail\na@example.org,b@example.org'],
    [
      'Row 3 has a quotation mark that is not closed',
      'email,label\na@example.org,A\nb@example.org,"B\nc@example.org,C',
    ],
    ['UTF-16 with no byte order mark', Buffer.from('email\na@example.org', 'utf16le')],
    ['.xls file', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
    ['larger than 10 MB', Buffer.alloc(10_000_001, 'a')],
    ['more than 50,000 rows', `email\n${'a\n'.repeat(50_001)}`],
  ])('%s', (cause, content) => expect(read(content)).rejects.toThrow(cause));
});

test('any cells come back as a CSV writer wrote them', async () => {
  const cell = fc
    .stringMatching(/^[a-zé,;"|'=]([a-z ,;"|]{0,8}[a-z,;"])?$/)
    .filter((text) => !text.includes('  '));
  const rows = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom(',', ';', '\t'), async (pairs, delimiter) => {
      const table = pairs.map(([label, team], place) => [label, `p${place}@example.org`, team]);
      const { people } = await read(stringify([['label', 'email', 'team'], ...table], { delimiter }));
      expect(people.map(({ label, email, values }) => [label, email, values.team])).toEqual(table);
    }),
    { seed: 14, numRuns: 200 },
  );
});
