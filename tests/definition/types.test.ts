import { describe, expect, test } from 'vitest';
import { clean, cleanFields, faults, formWith, question, warnings } from './support.ts';

const MEMBER = 'fields: [{ key: b, type: text, label: B }]';

// prettier-ignore
test.each([
  ['time', 'min: 9:00\nmax: 17:30:00', { min: '09:00', max: '17:30' }],
  ['datetime', 'min: 2027/3/1 9:00\nmax: 2027-03-02', { min: '2027-03-01T09:00', max: '2027-03-02T23:59' }],
  ['matrix', 'rows: [{ value: x, pinned: yes }]\ncolumns: [1, 2]\nshuffle: true', { rows: [{ value: 'x', pinned: true }], columns: [{ value: '1' }, { value: '2' }], shuffle: true }],
  ['ranking', 'options: [x, y]\nmax: 1', { options: [{ value: 'x' }, { value: 'y' }], max: 1 }],
  ['multiselect', 'options: [{ value: x, exclusive: true }]', { options: [{ value: 'x', exclusive: true }] }],
  ['satisfaction', 'display: Emoji', { min: 1, max: 5, display: 'emoji' }],
  ['file', 'max: 1', { maxSize: 10_000_000 }],
  ['file', 'accept: PDF, *.tar.gz, image/*, .pdf\nmaxSize: 2.5mb', { accept: ['.pdf', '.tar.gz', 'image/*'], maxSize: 2_500_000 }],
  ['file', 'accept: [text/csv]\nmaxSize: 1 KiB\nmultiple: true', { accept: ['text/csv'], maxSize: 1024, multiple: true, max: 10 }],
  ['calculated', 'value: 1 + 2\ndisplay: hidden', { value: { source: '1 + 2', tree: ['add', 1, 2] }, display: 'hidden' }],
  ['repeat', MEMBER, { min: 0, max: 100, fields: [{ key: 'b', type: 'text', label: 'B' }] }],
  ['repeat', `required: true\nitemLabel: Guest\n${MEMBER}`, { required: true, itemLabel: 'Guest', min: 1, max: 100, fields: [expect.anything()] }],
  ['hidden', 'default: 007\nlocked: true', { default: '007', locked: true }],
])('reads %s with %j', (type, keys, expected) => {
  expect(cleanFields(question(type, keys))).toStrictEqual([{ key: 'a', type, label: 'A', ...expected }]);
});

test.each([
  ['number', 'default: 2.50', 2.5],
  ['nps', 'default: 0', 0],
  ['boolean', 'default: no', false],
  ['date', 'default: 2027/3/1', '2027-03-01'],
  ['select', 'options: [01, 02]\ndefault: 01', '01'],
  ['select', 'options: [x]\nother: true\ndefault: other', 'other'],
  ['multiselect', 'options: [x, y]\ndefault: y', ['y']],
  ['multiselect', 'options: [x, y]\ndefault: []', undefined],
  ['ranking', 'options: [x, y]\ndefault: [y, x]', ['y', 'x']],
  ['matrix', 'rows: [x, y]\ncolumns: [1]\ndefault: { x: 1 }', { x: '1' }],
])('types the default of %s with %j', (type, keys, expected) => {
  expect(cleanFields(question(type, keys))[0]!.default).toEqual(expected);
});

// prettier-ignore
test.each([
  ['number', 'max: 5\ndefault: 6', '7:14 the default `6` is above `max`'],
  ['number', 'default: 1,500', '6:14 the default `1,500` is not of the right kind'],
  ['email', 'default: nobody', '6:14 the default `nobody` is not of the right kind'],
  ['text', 'default: { a: b }', '6:14 the default is not of the right kind'],
  ['select', 'options: [x]\ndefault: z', '7:14 the default `z` is not one of the options'],
  ['select', 'default: z', '3:5 this field has no `options`'],
  ['multiselect', 'options: [x, { value: y, exclusive: true }]\ndefault: [x, y]', '7:14 the default joins an `exclusive` option'],
  ['consent', 'default: true', '6:5 the type `consent` has no key `default`'],
  ['file', 'locked: true', '6:5 the type `file` has no key `locked`'],
  ['hidden', 'hint: Help', '6:5 the type `hidden` has no key `hint`'],
  ['calculated', '', '3:5 this field has no `value`'],
  ['time', 'min: 9am', '6:10 `min` cannot have the time `9am`'],
  ['datetime', 'min: 2027-03-01T09:00Z', '6:10 `min` cannot have seconds or a time zone'],
  ['nps', 'display: emoji', '6:14 `emoji` shows 2 to 5 points, and this field has 11'],
  ['select', 'options: [x]\ndisplay: emoji', '7:14 unknown display `emoji`; use `radios`, `dropdown` or `search`'],
  ['select', 'options: [{ value: x, exclusive: true }]', '6:27 only the options of a `multiselect` can have `exclusive`'],
  ['ranking', 'options: [{ value: x, when: true }]', '6:27 only the options of a `select` or `multiselect` can have `when`'],
  ['ranking', 'options: [x, y]\nmax: 3', '7:10 `max` (3) is above the number of options (2)'],
  ['ranking', `options: [${Array.from({ length: 51 }, (_, index) => `v${index}`).join(', ')}]`, '`options` has 51 items; keep to the limit of 50'],
  ['matrix', 'rows: [x, x]\ncolumns: [y]', '6:15 the row `x` is listed twice'],
  ['matrix', 'rows: [__proto__]\ncolumns: [y]', '6:12 a row cannot have the value `__proto__`'],
  ['file', 'accept: image', '6:13 `image` is not a type of file; did you mean `image/*`?'],
  ['file', 'maxSize: big', '6:14 `maxSize` cannot be `big`'],
  ['file', 'maxSize: 1 GB', 'keep to the limit of 250 MB'],
  ['file', 'max: 3', '6:10 `max` counts files, and this field takes one; add `multiple: true`'],
  ['group', '', '3:5 this field has no `fields`'],
  ['repeat', `min: 3\nmax: 2\n${MEMBER}`, '6:10 `min` (3) is above `max` (2)'],
  ['repeat', `max: 101\n${MEMBER}`, '6:10 `max` cannot be `101`; use a whole number from 1 to 100'],
])('refuses %s with %j', (type, keys, fault) => {
  expect(faults(question(type, keys))).toEqual([expect.stringContaining(fault)]);
});

test('warns of a size with no unit', () => {
  expect(warnings(question('file', 'maxSize: 5'))).toEqual([
    '6:14 `maxSize` is only 5 bytes; if you meant more, add a unit, such as `5 MB`',
  ]);
});

describe('other', () => {
  test.each([
    ['select', "a == 'other'", ['eq', ['get', 'a'], 'other']],
    ['multiselect', "'other' in a", ['among', 'other', ['get', 'a']]],
  ])('adds an option and a text field to a %s', (type, source, tree) => {
    const options = [{ value: 'x' }, { value: 'other', label: { builtIn: 'other' }, pinned: true }];
    const text = { key: 'a_other', type: 'text', label: { builtIn: 'otherText' }, required: true };
    expect(cleanFields(question(type, 'options: [x]\nother: true'))).toStrictEqual([
      { key: 'a', type, label: 'A', options, other: true },
      { ...text, otherOf: 'a', when: { source, tree } },
    ]);
  });

  test.each(['options: [x]\nother: Else', 'options: [{ value: other, label: Else }, x]\nother: true'])(
    "takes the author's label from %j",
    (keys) => {
      expect(cleanFields(question('select', keys))[0]).toMatchObject({
        other: true,
        options: [{ value: 'x' }, { value: 'other', label: 'Else', pinned: true }],
      });
    },
  );

  test('false adds nothing', () => {
    expect(clean(question('select', 'options: [x]\nother: no'))).toEqual(
      clean(question('select', 'options: [x]')),
    );
  });

  test("blames the author's key for a clash, in either order", () => {
    const choice = '{ key: a, type: select, label: A, options: [x], other: true }';
    const rival = '{ key: a_other, type: text, label: B }';
    const fault = (at: number, line: number) =>
      `${at}:12 the key \`a_other\` holds the text for \`other\` on line ${line}; give each field a key of its own`;
    expect(faults(formWith(choice, rival))).toEqual([fault(4, 3)]);
    expect(faults(formWith(rival, choice))).toEqual([fault(3, 4)]);
  });
});
