import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { importXlsForm } from '../../src/importers/xlsform/index.ts';
import { convert, list, row, table, workbook, type Sheets } from './workbooks.ts';

const choices = table(...list('yn', 'y', 'n'));
const END = { type: 'end group' };

test.each([
  ['string', { appearance: 'multiline' }, { type: 'textarea' }],
  ['int', { default: 0, read_only: true }, { type: 'number', step: 1, default: 0, locked: true }],
  ['date', { default: new Date('2027-03-01') }, { type: 'date', default: '2027-03-01' }],
  ['dateTime', { 'bind::required': 'true()' }, { type: 'datetime', required: true }],
  ['range', { parameters: 'start=0 end=5' }, { type: 'scale', min: 0, max: 5, display: 'slider' }],
  ['range', { parameters: 'start=0 end=500 step=10' }, { type: 'scale', step: 10, display: 'slider' }],
  ['range', { parameters: 'end=5', appearance: 'rating' }, { type: 'scale', max: 5, display: 'stars' }],
  ['select_one yn', { appearance: 'autocomplete minimal' }, { type: 'select', display: 'search' }],
  ['select_multiple yn', { appearance: 'search' }, { type: 'multiselect', display: 'search' }],
  ['geopoint', {}, { type: 'location' }],
  ['image', { appearance: 'signature' }, { type: 'signature' }],
  ['range', { parameters: 'start = 0; end=1; step=0.25' }, { type: 'number', min: 0, max: 1, step: 0.25 }],
  [
    'select one from yn',
    { appearance: 'minimal' },
    { type: 'select', display: 'dropdown', options: ['y', 'n'] },
  ],
  [
    'select_one yn or_other',
    { parameters: 'randomize=true' },
    { type: 'select', other: true, shuffle: true },
  ],
  ['select all that apply yn', { default: 'y n' }, { type: 'multiselect', default: ['y', 'n'] }],
  ['rank yn', {}, { type: 'ranking', options: ['y', 'n'] }],
  ['photo', {}, { type: 'file', accept: ['image/*'] }],
  ['hidden', { default: 'web' }, { type: 'hidden', default: 'web' }],
  ['integer', { calculation: '1 + 2', read_only: 'yes' }, { type: 'calculated', label: 'X', value: '1 + 2' }],
])('%s with %j loses nothing', async (type, more, field) => {
  const { form, losses } = await convert({
    survey: table(row(type, 'x', more)),
    ...(type.includes('yn') && { choices }),
  });
  expect(form.fields).toMatchObject([field]);
  expect(losses).toEqual([]);
});

test('field-list groups become pages, which keep the conditions and titles around them', async () => {
  const { form, verdict, carried, source, losses } = await convert({
    survey: table(
      row('integer', 'n'),
      row('begin_group', 'part', { relevant: '${n} > 0' }),
      row('begin_group', 'one', { appearance: 'field-list', relevant: '${n} > 1 or ${n} < -1' }),
      row('text', 'a'),
      END,
      row('begin_group', 'two', { appearance: 'field-list', hint: 'Nearly done' }),
      row('text', 'b'),
      END,
      row('text', 'c'),
      END,
    ),
  });
  expect(form.pages).toMatchObject([
    { fields: [{ key: 'n' }] },
    { key: 'one', title: 'ONE', fields: [{ label: 'PART' }, { key: 'a' }] },
    { key: 'two', title: 'TWO', fields: [{ text: 'Nearly done' }, { key: 'b' }] },
    { title: 'PART', fields: [{ key: 'c' }] },
  ]);
  const shown = (n: number) => ['a', 'b', 'c'].filter((key) => verdict({ n }).slots.get(key)!.shown).join('');
  expect([-2, 1, 2].map(shown)).toEqual(['', 'bc', 'abc']);
  expect(losses).toEqual([]);
  expect([carried, source]).toMatchObject(Array(2).fill({ questions: 4, conditions: 2 }));
});

test.each([
  ['table-list', [], {}],
  ['field-list', [], { appearance: 'likert' }],
  ['field-list', [row('select_one yn', 'head', { appearance: 'label' })], { appearance: 'list-nolabel' }],
])('a %s table becomes a matrix whose rows conditions can name', async (appearance, heading, more) => {
  const { form, verdict, carried, source } = await convert({
    survey: table(
      row('begin group', 'likes', { appearance }),
      ...heading,
      row('select_one yn', 'tea', more),
      row('select_one yn', 'iced-tea', { ...more, required: 'no' }),
      END,
      row('text', 'why', { relevant: "${tea} = 'y' and ${iced-tea} != 'y'" }),
    ),
    choices,
  });
  expect(form.fields[0]).toMatchObject({
    type: 'matrix',
    display: 'grid',
    rows: [{ value: 'tea' }, { value: 'iced-tea' }],
  });
  const answers = [{}, { tea: 'y' }, { tea: 'y', 'iced-tea': 'y' }];
  expect(answers.map((likes) => verdict({ likes }).slots.get('why')!.shown)).toEqual([false, true, false]);
  expect(carried).toMatchObject(source);
});

test('a question keeps its name before a group or a tidied name does', async () => {
  const { form } = await convert({
    survey: table(
      row('begin group', 'age'),
      row('integer', 'age'),
      END,
      row('text', 'a-b'),
      row('text', 'a_b', { relevant: '${age} > 1' }),
    ),
  });
  expect(form.fields).toMatchObject([
    { fields: [{ key: 'age' }] },
    { key: 'a_b_2' },
    { key: 'a_b', when: 'age > 1' },
  ]);
});

test('translations, markup and ${name} carry over', async () => {
  const { form, losses } = await convert({
    survey: table(
      { type: 'text', name: 'first_name', 'label::English (en)': '**Name**', 'label::Français': 'Nom' },
      {
        type: 'note',
        'label::English (en)': 'Hi <b>${first_name}</b>',
        'label::Français': 'Salut ${first_name}',
      },
    ),
    settings: table({ form_title: 'Hello', default_language: 'Français' }),
  });
  expect(form).toMatchObject({ name: 'Hello', locales: ['fr', 'en'] });
  expect(form.fields[0].label).toEqual({ fr: 'Nom', en: 'Name' });
  expect(form.fields[1].text).toEqual({ fr: 'Salut {{ first_name }}', en: 'Hi **{{ first_name }}**' });
  expect(losses).toEqual([expect.stringMatching(/^survey, row 2: .*emphasis in labels/)]);
});

test('a plain label beside an English one is kept as another language', async () => {
  const { form, losses } = await convert({
    survey: table(row('text', 'x', { label: 'Jina', 'label::English (en)': 'Name' })),
  });
  expect(Object.values(form.fields[0].label)).toEqual(['Jina', 'Name']);
  expect(losses).toEqual([expect.stringContaining('has no code')]);
});

test('what has no equivalent is reported with its place, and left as a comment', async () => {
  const { losses, text, carried, source } = await convert({
    survey: table(
      row('start', 'began'),
      row('geotrace', 'where'),
      row('select_one yn', 'x', { 'media::image': 'x.png', appearance: 'likert' }),
      row('date', 'day', { default: 'today()' }),
      { type: 'integer', name: 'id', calculation: 'uuid()' },
      row('rank long', 'village'),
      row('hologram', 'h'),
    ),
    choices: table(
      ...list('yn', 'y', 'n'),
      { name: 'stray', weight: 2 },
      ...list('long', ...Array(1001).keys()),
      ...list('spare', 'a'),
    ),
    settings: table({ public_key: 'abc' }),
    entities: table({ list_name: 'trees' }),
  });
  const expected = [
    /^settings, row 2: .*public_key `abc`/,
    /^entities: /,
    /^choices, row 4: .*no list_name/,
    /^choices, row 1006: a list that no question uses .*`spare`/,
    /^choices, row 4: .*`weight`/,
    /^survey, row 2: .*`began` \(start\)/,
    /^survey, row 3: a line or an area/,
    /^survey, row 4: .*appearance `likert`/,
    /^survey, row 4: .*image `x.png`/,
    /^survey, row 5: .*default `today\(\)`/,
    /^survey, row 6: .*calculation `uuid\(\)`/,
    /^survey, row 7: .*more than 1000 choices/,
    /^survey, row 8: .*`hologram`/,
  ];
  expect(losses).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  for (const loss of losses) expect(text).toContain(` | ${loss.split(':')[0]!}`);
  expect([carried.questions, source.questions]).toEqual([5, 6]);
});

test('a workbook as people save it gives the same definition as a clean one', async () => {
  const clean = await convert({
    survey: table(row('select_one sizes', 'a'), row('text', 'b', { relevant: "${a} = '1'" })),
    choices: table(...list('sizes', '1', '2.5')),
  });
  const untidy = await convert({
    'Choices ': [['List Name', ' Name', 'CAPTION'], ['sizes ', 1, 1], [], ['sizes', 2.5, 2.5]],
    SURVEY: [
      ['Our survey'],
      [],
      [null, ' Type', 'NAME\u00a0', 'Label', 'Relevance'],
      [null, 'Select_One  sizes ', ' a', 'A'],
      [null, ' '],
      [null, 'Text', 'b', 'B', '${a} = ‘1’'],
    ],
    Sheet3: [[]],
  });
  expect(untidy.text).toBe(clean.text);
});

const SURVEY = table(
  { type: 'select_one yn', name: 'a', 'label::Français (fr)': 'Thé ?', required: 'yes' },
  { type: 'text', name: 'b', 'label::Français (fr)': 'Pourquoi ?', relevant: "${a} = 'y'" },
);
const CLEAN: Sheets = {
  survey: SURVEY,
  choices,
  settings: table({ form_title: 'Thé', default_language: 'Français (fr)' }),
};
type Rows = Sheets[string];
const retitle =
  (change: (header: string) => string) =>
  ([header, ...rows]: Rows): Rows => [header!.map((cell) => change(String(cell))), ...rows];

test.each<[string, (rows: Rows) => Rows]>([
  ['capitals in the header', retitle((header) => header.toUpperCase())],
  ['spaces in the header', retitle((header) => ` ${header.replace('_', ' ').replace('::', ' :: ')} `)],
  ['invisible characters in the header', retitle((header) => `\ufeff${header}\u200b`)],
  ['full-width brackets', retitle((header) => header.replace('(', '（').replace(')', '）'))],
  ['accents as separate characters', retitle((header) => header.normalize('NFD'))],
  ['a title and details above the header', (rows) => [['Tea'], ['Version', 3], [], ...rows]],
  ['empty rows', (rows) => rows.flatMap((cells) => [[], cells])],
  ['its columns reversed and moved right', (rows) => rows.map((cells) => [null, ...cells.toReversed()])],
])('every sheet may have %s', async (_, change) => {
  const sheets = Object.entries(CLEAN).map(([name, rows]) => [` ${name.toUpperCase()}`, change(rows)]);
  const [clean, changed] = [await convert(CLEAN), await convert(Object.fromEntries(sheets))];
  expect(changed.form).toMatchObject({ name: 'Thé', locales: ['fr'] });
  expect([changed.text, changed.losses]).toEqual([clean.text, []]);
});

test.each([
  ['date', { default: '01/03/2027' }, 'write a date as 2027-03-01'],
  ['decimal', { default: '1,500' }, 'write a number as 1234.5'],
  ['text', { label: 'See <a href="/terms">the terms</a>' }, '`/terms` in the label'],
  ['text', { label: '<span style="display:none">Row 1</span>' }, '`display:none` hid'],
  ['text', { hint: '<span style="color:red">Take care</span>' }, 'colours'],
  ['text', { constraint_message: 'Too long' }, 'constraint_message `Too long`'],
  ['text', { required_message: 'Say it' }, 'required_message `Say it`'],
])('%s with %j is reported at its row, below a title', async (type, more, message) => {
  const { losses } = await convert({ survey: [['Tea'], [], ...table(row(type, 'x', more))] });
  expect(losses).toEqual([expect.stringMatching(/^survey, row 4: /)]);
  expect(losses[0]).toContain(message);
});

test('the heading of a table that cannot be a matrix asks nothing', async () => {
  const { form, carried, source } = await convert({
    survey: table(
      row('select_one yn', 'head', { appearance: 'label' }),
      row('select_one yn', 'tea', { appearance: 'list-nolabel' }),
    ),
    choices,
  });
  expect(form.fields).toMatchObject([{ type: 'note', text: 'HEAD' }, { type: 'select' }]);
  expect([carried.questions, source.questions]).toEqual([1, 1]);
});

test('a list that several questions use is written once', async () => {
  const { text, form } = await convert({
    survey: table(row('select_one yes-no', 'a'), row('select_multiple yes-no', 'b')),
    choices: table(...list('yes-no', 'y', 'n').map((choice) => ({ ...choice, label: `${choice.label}!` }))),
  });
  expect(text.match(/options:.*/g)).toEqual(['options: &yes_no', 'options: *yes_no']);
  expect(form.fields[1].options).toEqual([
    { value: 'y', label: 'y!' },
    { value: 'n', label: 'n!' },
  ]);
});

test('settings may have both form_id and id_string', async () => {
  const { form } = await convert({
    survey: table(row('text', 'a')),
    settings: table({ form_id: 'new', id_string: 'old' }),
  });
  expect(form.name).toBe('new');
});

const many = (length: number, type: string) => Array.from({ length }, (_, index) => row(type, `q${index}`));

test.each<[string, Sheets]>([
  ['no sheet named survey. It has: form, choices', { form: table(row('text', 'a')), choices }],
  ['no header row with the columns type and name', { survey: table({ kind: 'text', name: 'a' }) }],
  ['has no questions', { survey: [['type', 'name']] }],
  [
    'row 2: the list `colours` is not on the choices sheet',
    { survey: table(row('select_one colours', 'a')), choices },
  ],
  ['row 2: `g` has no `end group`', { survey: table(row('begin group', 'g'), row('text', 'a')) }],
  ['row 3: `end group` cannot close the repeat', { survey: table(row('begin repeat', 'r'), END) }],
  ['row 2: two columns are named label', { survey: table(row('text', 'a', { Label: 'B' })) }],
  ['more than 2500 questions', { survey: table(...many(2501, 'text')) }],
  [
    'more than 50000 choices',
    { survey: table(...many(51, 'select_one l')), choices: table(...list('l', ...Array(1000).keys())) },
  ],
])('a workbook is refused: %s', async (message, sheets) => {
  await expect(convert(sheets)).rejects.toThrow(message);
});

test('a formula gives its saved result, and without one is refused', async () => {
  const files = unzipSync(await workbook({ survey: table(row('text', 'a', { hint: 'Any' })) }));
  const path = 'xl/worksheets/sheet1.xml';
  const read = (cell: string) => {
    const sheet = strToU8(strFromU8(files[path]!).replace(/<c r="D2".*?<\/c>/, cell));
    return importXlsForm(Buffer.from(zipSync({ ...files, [path]: sheet })), 'trial');
  };
  const saved = (result: string) => read(`<c r="D2" t="str"><f>E2</f><v>${result}</v></c>`);
  expect((await saved('Short')).form.fields).toMatchObject([{ hint: 'Short' }]);
  expect((await saved('')).form.fields).toEqual([{ key: 'a', type: 'text', label: 'A' }]);
  await expect(read('<c r="D2"><f>E2</f><v></v></c>')).rejects.toThrow('row 2: the formula in hint');
});

test('a file that is no workbook, or too large a one, is refused with the cause', async () => {
  const read = (bytes: Uint8Array) => importXlsForm(Buffer.from(bytes), 'trial');
  const whole = await workbook({ survey: table(row('text', 'a')) });
  const oldExcel = Buffer.from('d0cf11e0a1b11ae1'.padEnd(1024, '0'), 'hex');
  for (const bytes of [
    strToU8('type,name'),
    oldExcel,
    whole.subarray(0, 900),
    zipSync({ 'a.txt': strToU8('a') }),
  ]) {
    await expect(read(bytes)).rejects.toThrow('not an .xlsx workbook');
  }
  await expect(read(new Uint8Array(10_000_001))).rejects.toThrow('larger than 10 MB');
  const padded = zipSync({ ...unzipSync(whole), padding: new Uint8Array(50_000_000) }, { level: 1 });
  await expect(read(padded)).rejects.toThrow('more than 50 MB');
});

test('double braces that the source shows as text do not become a pipe', async () => {
  const survey = table(row('text', 'a'), row('text', 'b', { label: 'Type {{a}} for ${a}' }));
  const { form, losses } = await convert({ survey });
  expect(form.fields[1].label).toBe('Type [a] for {{ a }}');
  expect(losses).toEqual([expect.stringMatching(/row 3: .*`{{a}}`/)]);
});
