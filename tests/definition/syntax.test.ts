import { expect, test } from 'vitest';
import { faults, formWith, question, warnings } from './support.ts';

// prettier-ignore
test.each([
  ['hint: Name:', '6:11 a colon in this text is read as the end of a key; put the text in quotes: `"Name:"`'],
  ['hint: **Bold** text', '6:11 YAML gives a meaning to the `*` that starts this text; put the text in quotes: `"**Bold** text"`'],
  ['hint: !important text', '6:11 YAML gives a meaning to the `!` that starts this text; put the text in quotes: `"!important text"`'],
  ['hint: *one*', '6:11 `*one*` is read as an alias, but no anchor of that name ends before it; put the text in quotes, or mark an earlier value with `&one*`'],
  ['hint: &self [*self]', '6:17 `hint` must be a single value, not a list; if it is text, put it in quotes'],
  ['pattern: [a-z]+', '6:14 YAML gives a meaning to the `[` that starts this text; put the text in quotes: `"[a-z]+"`'],
  ['pattern: "\\d+"', "6:14 a backslash starts an escape inside double quotes; use single quotes: `'\\d+'`"],
  ['hint: "Open', '6:11 this `"` is not closed; add the closing `"`'],
  ['label: B', '6:5 `label` is already set on line 5; remove one of them or, if a new item starts here, put `- ` before it'],
  ['hint:x', '6:5 this line is not `key: value`; put a colon and a space after the key'],
  [' hint: x', '5:12 the next line is indented as if it continued this value; indent with spaces, so that the keys of one item start in the same column'],
])('%j', (keys, fault) => {
  expect(faults(question('text', keys))[0]).toBe(fault);
});

// prettier-ignore
test.each([
  ['label: Hello, world, required: true', '3:34 a comma cuts `label` short inside `{ }`; write `"Hello, world"` or, if a key follows the comma, give it a colon and a value'],
  ['label: Note: this, required: true', '3:34 a colon in this text is read as the end of a key; put the text in quotes: `"Note: this"`'],
  ['label: A, pattern: \\d{2,3}', "3:46 a bracket ends this text inside `{ }`; put the text in quotes: `'\\d{2,3}'`"],
  ['label: "A", required', '3:39 `required` has no value; add a colon and a value, or remove it'],
  ['label:A', '3:27 unknown key `label:A`; put a space after the colon'],
])('{ %s }', (keys, fault) => {
  expect(faults(formWith(`{ key: a, type: text, ${keys} }`))).toEqual([fault]);
});

test('an option that YAML would split', () => {
  expect(faults(question('select', 'options: [1,000, 2,5, Other: say]'))).toEqual([
    '6:15 a comma splits `1,000` into separate items; write `"1,000"` or, if they are separate, put a space after the comma',
    '6:22 a comma splits `2,5` into separate items; write `"2,5"` or, if they are separate, put a space after the comma',
    '6:27 a colon in this option is read as the end of a key; write `"Other: say"`, or `{ value: Other, label: say }`',
  ]);
});

// prettier-ignore
test.each([
  ['a.yaml', 'name: A\nfields:\n\t- key: a\n', '3:1 a tab indents this line; YAML allows only spaces there, so replace the tab'],
  ['a.yaml', 'fields: [a, b\nname: A\n', '1:9 this `[` is not closed; add the closing `]`'],
  ['a.yaml', 'name: A\n---\nname: B\n', '2:1 `---` starts a second document; remove it, and give each form a file of its own'],
  ['a.json', '{\n  "name": "A",\n}', '3:1 a key or value is missing here; add it, or remove the comma before this'],
  ['a.json', '{\n  "name": "A"\n  "fields": []\n}', '3:3 a comma is missing before this; add `,` after the previous value'],
  ['a.json', '{ // note\n}', '1:3 JSON has no comments; remove it, or write the definition in YAML'],
  ['a.md', '# Hello', '1:1 the file has no front matter; start the file with the definition between two lines of `---`'],
  ['a.md', '---\nname: A\n', '1:1 the front matter is not closed; add a line of `---` after the last key'],
  ['a.md', `---\n${question('txet', '')}---\nBody`, '5:11 unknown type `txet`; did you mean `text`?'],
  ['a.md', `---\ndescription: A\n${question('text', '')}---\nBody`, '2:1 the body of this file is already its description; remove this key or the body'],
  ['a.yaml', 'name:\u00a0A\nkind: survey', '1:6 this is a no-break space, which YAML reads as text; type an ordinary space instead'],
  ['a.json', '```json\n{}\n```', '1:1 the definition is inside a code fence; remove the lines of backticks'],
  ['a.toml', '', '1:1 the format of this file is unknown; end its name in `.yaml`, `.yml`, `.json` or `.md`'],
])('%s holding %j', (file, source, fault) => {
  expect(faults(source, file)).toEqual([fault]);
});

test('a `#` that cuts a text short', () => {
  expect(warnings(question('text', 'hint: C# or F # sharp'))).toEqual([
    '6:19 `#` starts a comment, so the text ends at `C# or F`; write `"C# or F # sharp"` or, for a comment, give it a line of its own',
  ]);
});

test.each([
  'hint: Order #',
  'hint: Room # 12',
  'hint: Order # (optional)',
  'hint: Total # of guests',
  'hint: Press the # key',
  'hint: Which room # are you in?',
  'hint: # of guests',
  'hint: #1 choice',
  'hint:\n  en: C# or F # sharp',
  'messages:\n  required: Give a ticket # or a name',
])('%j is warned of', (keys) => {
  expect(warnings(question('text', keys))).toEqual([expect.stringContaining('`#` starts a comment')]);
});

test('so is an option', () => {
  expect(warnings(question('select', 'options:\n  - Flat # 2\n  - House # the usual one'))).toHaveLength(1);
});

test.each([
  'hint: Name # asked by sales',
  'hint: Score # 0 to 10',
  'hint: Name # should this be required?',
  'hint: C# or F#  # both are in use',
  'hint: "C#" # quoted',
  'hint: # to be written',
  'maxLength: 12 # 12',
  'messages: # of our own\n  required: Needed',
])('%j holds a comment', (keys) => {
  expect(warnings(question('text', keys))).toEqual([]);
});
