import { describe, expect, test } from 'vitest';
import { applyEdits, EditError, readDocument, type Edit } from '../../src/editing/document/index.ts';

const edited = (text: string, edits: Edit | Edit[], file = 'a.yaml') =>
  applyEdits({ file, text }, [edits].flat());
const set = (path: string, value: unknown): Edit => ({ op: 'set', path: pathOf(path), value });
const remove = (path: string): Edit => ({ op: 'remove', path: pathOf(path) });
const insert = (path: string, value: unknown): Edit => ({ op: 'insert', path: pathOf(path), value });
const move = (from: string, to: string): Edit => ({ op: 'move', from: pathOf(from), to: pathOf(to) });
const pathOf = (path: string) => path.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));

describe('a text', () => {
  test.each([
    ['a: Tea # why', 'Coffee', 'a: Coffee # why'],
    ["a: 'Tea'", "It's", "a: 'It''s'"],
    ['a: "Tea"', 'Coffee', 'a: "Coffee"'],
    ['a: Tea', 'Yes, please', 'a: Yes, please'],
    ['{ a: Tea }', 'Yes, please', '{ a: "Yes, please" }'],
    ['a: Tea', 'Room #4', 'a: "Room #4"'],
    ['a: Tea', "'vegan' in diet", `a: "'vegan' in diet"`],
    ['a: Tea', '[A-Z]\\d', "a: '[A-Z]\\d'"],
    ['a: "Tea "', 'Tea f', 'a: Tea f'],
    ['a: 5', '1.10', 'a: 1.10'],
    ['a: Tea # why', 'One\nTwo', 'a: |- # why\n  One\n  Two'],
    ['{ a: Tea }', 'One\nTwo', '{ a: "One\\nTwo" }'],
    ['a: |\n    One\n    Two\n', 'One\nThree\n', 'a: |\n    One\n    Three\n'],
    ['a: >-\n  One two\n  three four\n', 'One two 3 four', 'a: >-\n  One two\n  3 four\n'],
    ['a: >\n  One two\n  three four\n', 'One two three four 5', 'a: >-\n  One two\n  three four 5\n'],
    ['a: One two\n  three four', 'One 2 three 4', 'a: One 2\n  three 4'],
    ['a: "Ch\\u00e1 or tea"', 'Chá or milk', 'a: "Ch\\u00e1 or milk"'],
  ])('%j set to %j', (text, value, expected) => expect(edited(text, set('a', value))).toBe(expected));
});

const SPACED = `fields:
  # About a
  - key: a # sales
    # hint: Old

  - { key: b }

  - key: c
# The end
`;

test('an item moves with its comments, and the blank lines stay between the items', () => {
  expect(edited(SPACED, move('fields.0', 'fields.2'))).toBe(`fields:
  - { key: b }

  - key: c

  # About a
  - key: a # sales
    # hint: Old
# The end
`);
  expect(edited(SPACED, [move('fields.0', 'fields.2'), move('fields.2', 'fields.0')])).toBe(SPACED);
  expect(edited(SPACED, remove('fields.0'))).toBe('fields:\n  - { key: b }\n\n  - key: c\n# The end\n');
});

test('a list that gains pages keeps its comments', () => {
  const text = 'name: A\nfields:\n  # First\n  - key: a\nthanks: Bye\n';
  expect(edited(text, move('fields', 'pages.0.fields'))).toBe(
    'name: A\npages:\n  - fields:\n      # First\n      - key: a\nthanks: Bye\n',
  );
});

test('an item moves between a block and brackets', () => {
  const text = 'a:\n  # Why\n  - value: 1.10\n    label: Ten, or so\nb: [x]\n';
  const moved = edited(text, move('a.0', 'b.1'));
  expect(moved).toBe('a: []\n# Why\nb: [x, { value: 1.10, label: "Ten, or so" }]\n');
  expect(edited(moved, move('b.0', 'a.0'))).toContain('a:\n  - x\n');
});

test('a new question is written as an author would, and a new key takes its usual place', () => {
  const options = [
    { value: 'a', label: 'Tea' },
    { value: 'b', label: 'Coffee' },
  ];
  const text = edited('name: A\nfields: []\n', [
    insert('fields.0', { key: 'drink', type: 'select', label: 'Drink?', options }),
    insert('fields.1', { key: 'size', type: 'select', label: 'Size?', options: ['Small', 'Large'] }),
    set('fields.1.required', true),
    set('fields.1.hint', 'Choose one.'),
    set('description', 'Hello'),
  ]);
  expect(text).toBe(`name: A
description: Hello
fields:
  - key: drink
    type: select
    label: Drink?
    options:
      - { value: a, label: Tea }
      - { value: b, label: Coffee }
  - key: size
    type: select
    label: Size?
    hint: Choose one.
    required: true
    options: [Small, Large]
`);
});

describe('a shared list', () => {
  const text = 'a: &all [x, y]\nb: *all\nc: *all\n';
  test('changes only where it is edited', () => {
    expect(edited(text, insert('b.2', 'z'))).toBe('a: &all [x, y]\nb: [x, y, z]\nc: *all\n');
    expect(edited(text, set('a.0', 'z'))).toBe('a: [z, y]\nb: &all [x, y]\nc: *all\n');
  });
  test('outlives its owner', () => expect(edited(text, remove('a'))).toBe('b: &all [x, y]\nc: *all\n'));
  test('stays shared when it is changed alike everywhere', () => {
    const edits = ['a.0', 'b.0', 'c.0'].map((path) => set(path, 'z'));
    expect(edited(text, edits)).toBe(text.replace('x', 'z'));
    expect(readDocument({ file: 'a.yaml', text: edited(text, edits.slice(1)) }).value!.a).toEqual(['x', 'y']);
  });
  test('stays shared when its users change places', () => {
    const list = '- &all [x]\n- a\n- *all\n- *all\n'.replace(/^/, 'l:\n');
    expect(edited(list, move('l.3', 'l.1'))).toBe('l:\n- &all [x]\n- *all\n- a\n- *all\n');
  });
});

test('a key that is merged in is overridden, or else the others are written out', () => {
  const text = 'a: &base { min: 1, max: 7 }\nb:\n  <<: *base\n';
  expect(edited(text, set('b.max', 5))).toBe(`${text}  max: 5\n`);
  expect(edited(text, remove('b.max'))).toBe('a: &base { min: 1, max: 7 }\nb:\n  min: 1\n');
});

test('JSON keeps its numbers, tabs and line ends', () => {
  const text = '\uFEFF{\r\n\t"a": [1.10, 2.0],\r\n\t"b": 1\r\n}';
  expect(edited(text, [move('a.0', 'a.1'), set('b', '1.50'), set('c', 'x')], 'a.json')).toBe(
    '\uFEFF{\r\n\t"a": [2.0, 1.10],\r\n\t"b": 1.50,\r\n\t"c": "x"\r\n}',
  );
});

test('the body of a Markdown file is its description, until that is translated', () => {
  const text = '---\nname: A\n---\n\nHello\n';
  expect(readDocument({ file: 'a.md', text }).value).toEqual({ name: 'A', description: 'Hello' });
  expect(edited(text, set('description', 'Hi\n\n---\nthere'), 'a.md')).toBe(
    '---\nname: A\n---\n\nHi\n\n---\nthere\n',
  );
  expect(edited(text, [remove('description'), set('description', 'Hello')], 'a.md')).toBe(text);
  expect(edited(text, set('description', { en: 'Hello', de: 'Hallo' }), 'a.md')).toBe(
    '---\nname: A\ndescription: { en: Hello, de: Hallo }\n---\n',
  );
});

test('a place leads to its path, and a path to its place', () => {
  const document = readDocument({ file: 'a.yaml', text: SPACED.replaceAll('\n', '\r\n') });
  if (document.fault) throw new Error(document.fault.message);
  expect(document.pathAt(6, 12)).toEqual(['fields', 1, 'key']);
  expect(document.pathAt(1, 1)).toEqual(['fields']);
  expect(document.rangeOf(['fields', 2])).toMatchObject({ line: 8, column: 3 });
  expect(document.rangeOf(['fields', 3])).toBeUndefined();
});

test.each([
  ['a.yaml', 'a: 1\nb: [x\n', 3],
  ['a.yaml', 'a: 1\na: 2\n', 2],
  ['a.yaml', 'a: 1\nb: *none\n', 2],
  ['a.yaml', 'a: { label: One, two }\n', 1],
  ['a.yaml', '- a\n', 1],
  ['a.json', '{\n"a": 1,\n}', 3],
  ['a.md', 'name: A\n', 1],
])('%s with %j has a fault, and is not edited', (file, text, line) => {
  expect(readDocument({ file, text }).fault?.line).toBe(line);
  expect(() => edited(text, set('a', 'x'), file)).toThrow(EditError);
});

test('a text is never replaced by a path that goes through it', () => {
  expect(() => edited('label: Tea\n', set('label.de', 'Tee'))).toThrow('nothing at label.de');
});

test('what an edit did not touch is the same object in the next reading', () => {
  const before: any = readDocument({ file: 'a.yaml', text: SPACED }).value;
  const after: any = readDocument({
    file: 'a.yaml',
    text: edited(SPACED, set('fields.0.key', 'longer')),
  }).value;
  expect(after.fields[2]).toBe(before.fields[2]);
  expect(after.fields[0]).toEqual({ key: 'longer' });
});
