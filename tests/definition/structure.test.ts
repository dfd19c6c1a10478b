import { expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { everyField } from '../../src/engine/form.ts';
import { LIMITS } from '../../src/engine/limits.ts';
import { clean, cleanFields, faults, formWith, settings } from './support.ts';

const text = (key: string, more = '') => `{ key: ${key}, type: text, label: A${more} }`;
const repeat = (key: string, members: string, more = '') =>
  `{ key: ${key}, type: repeat, label: A, fields: [${members}]${more} }`;
const paged = (...pages: string[]) => `name: Test\npages:\n${pages.map((page) => `  - ${page}\n`).join('')}`;
const times = (length: number, make: (index: number) => string) =>
  Array.from({ length }, (_, index) => make(index));

test('reads pages, and names those without a key', () => {
  const { pages } = clean(
    paged(
      `{ title: One, fields: [${text('a')}] }`,
      `{ when: answered(a), fields: [${text('b', ', required: answered(a)')}] }`,
      `{ key: page2, fields: [${text('c')}] }`,
    ),
  );
  const rule = { source: 'answered(a)', tree: ['answered', ['get', 'a']] };
  expect(pages).toMatchObject([
    { key: 'page1', title: 'One' },
    { key: 'page2_', when: rule, fields: [{ required: rule }] },
    { key: 'page2' },
  ]);
});

test("a repeat has its own level of keys, and a group shares its parent's", () => {
  const fields = cleanFields(
    formWith(
      text('a'),
      repeat('b', `${text('a')}, ${repeat('b', text('a'))}`),
      `{ type: group, fields: [{ type: hidden, key: c }] }`,
    ),
  );
  expect(everyField([{ fields }]).map(({ key }) => key)).toEqual(['a', 'b', 'a', 'b', 'a', '_group1', 'c']);
  expect(fields[2]).toMatchObject({ label: '', fields: [{ label: '' }] });
});

test('reads checks, and gives each a field', () => {
  const checks = '[{ assert: a != b, message: Differ }, { assert: a != b, message: Differ, field: a }]';
  const both = `${text('a')}, ${text('b')}`;
  const form = clean(
    `checks: ${checks}\n${formWith(text('a'), text('b'), repeat('c', both, `, checks: ${checks}`))}`,
  );
  const expected = [{ message: 'Differ', field: 'b' }, { field: 'a' }];
  expect(form.checks).toMatchObject(expected);
  expect(form.pages[0]!.fields[2]!.checks).toMatchObject(expected);
});

// prettier-ignore
test.each([
  ['name: Test', '1:1 this form has no `fields` or `pages`'],
  [`name: Test\nfeilds: [${text('a')}]`, '2:1 unknown key `feilds`; did you mean `fields`?'],
  [settings(`pages: [{ fields: [${text('b')}] }]`), '3:1 a form cannot have both `fields` and `pages`'],
  [paged('{ title: One }'), '3:5 this page has no `fields`'],
  [paged(`{ key: p-1, fields: [${text('a')}] }`, `{ key: p-1, fields: [${text('b')}] }`), '4:12 the key `p-1` is already used on line 3; give each page'],
  [paged(`fields: [${text('a')}]`, `fields: [${text('a')}]`), '4:21 the key `a` is already used on line 3'],
  [formWith(text('a'), `{ type: group, fields: [${text('a')}] }`), '4:36 the key `a` is already used on line 3'],
  [formWith(repeat('a', `${text('b')}, ${text('b')}`)), 'the key `b` is already used on line 3'],
  [formWith(text('form_id')), '3:12 the key `form_id` is reserved'],
  [settings('checks: [{ assert: answered(a) }]'), '1:10 this check has no `message`'],
])('refuses %j', (source, fault) => {
  expect(faults(source)).toEqual([expect.stringContaining(fault)]);
});

test('refuses a form that is past a limit', () => {
  const page = (index: number, size: number) =>
    `fields: [${times(size, (each) => `{ key: q${index}_${each}, type: hidden }`).join(', ')}]`;
  const nest = (depth: number): string =>
    depth ? `{ type: group, fields: [${nest(depth - 1)}] }` : text('a');
  const crowd = (min: number) =>
    repeat('a', repeat('b', `${text('c')}, ${text('d')}`, `, min: ${min}`), ', min: 100');
  clean(formWith(nest(LIMITS.nesting)));
  clean(formWith(crowd(99)));
  const cases = [
    [paged(...times(LIMITS.pages + 1, (index) => page(index, 1))), '`pages` has 201 items'],
    [paged(page(0, LIMITS.fields), page(1, 2)), '4:14 the form has more than 2,500 fields'],
    [formWith(nest(LIMITS.nesting + 1)), 'groups and repeats nest more than 5 deep'],
    [formWith(crowd(100)), 'the form starts with more than 20,000 fields'],
    [
      settings(`locales: [${times(51, (index) => `en-${100 + index}`).join(', ')}]`),
      '`locales` has 51 items',
    ],
  ];
  for (const [source, fault] of cases) expect(faults(source!)).toEqual([expect.stringContaining(fault!)]);
});

test('reads 400 questions on 40 pages, in three languages and with logic', () => {
  const say = (words: string) => ({ en: words, pt: `${words} pt`, ar: `${words} ar` });
  const options = ['yes', 'no', 'unsure'].map((value) => ({ value, label: say(value) }));
  const question = (index: number) => ({
    key: `q${index}`,
    type: 'select',
    label: say(`Question ${index}`),
    options,
    when: index % 10 ? `q${index - 1} != 'no'` : undefined,
  });
  const pages = Array.from({ length: 40 }, (_, page) => ({
    title: say(`Part ${page}`),
    fields: Array.from({ length: 10 }, (_, index) => question(page * 10 + index)),
  }));
  const source = JSON.stringify({ name: say('Census'), locales: ['en', 'pt', 'ar'], pages });
  const { definition, diagnostics } = readDefinition(source, 'census.json');
  expect(diagnostics).toEqual([]);
  expect(everyField(definition!.pages)).toHaveLength(400);
});
