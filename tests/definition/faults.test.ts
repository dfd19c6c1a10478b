import { expect, test } from 'vitest';
import { LIMITS } from '../../src/engine/limits.ts';
import { faults, formWith, question } from './support.ts';

test('reports every fault at once, in order, and each only once', () => {
  const source = `title: Test
fields:
  - { key: a, type: emial, label: A }
  - { key: a, type: text, lable: B }
  - key: c
    type: selct
    label: Note: this
    options: [x, x]
agents: false
`;
  expect(faults(source)).toEqual([
    '1:1 unknown key `title`; did you mean `name`?',
    '3:21 unknown type `emial`; did you mean `email`?',
    '4:12 the key `a` is already used on line 3; give each field a key of its own',
    '4:27 unknown key `lable`; did you mean `label`?',
    '6:11 unknown type `selct`; did you mean `select`?',
    '7:12 a colon in this text is read as the end of a key; put the text in quotes: `"Note: this"`',
    '8:18 the option `x` is listed twice; remove one, or give each a `value` of its own',
    '9:9 unknown agent access `false`; did you mean `off`?',
  ]);
  expect(faults(`\uFEFF${source.replaceAll('\n', '\r\n')}`)).toEqual(faults(source));
});

// prettier-ignore
test.each([
  ['radio', 'options: [x]', '4:11 unknown type `radio`; did you mean `select`?'],
  ['text', 'options: [x]', '6:5 the type `text` has no key `options`; remove it, or change the type to `select`, `multiselect`, `ranking` or `assign`'],
  ['nps', 'max: 5', '6:5 the type `nps` has no key `max`; remove it, or change the type to `number`, `scale`, `multiselect`, `date`, `time`, `datetime`, `ranking`, `file` or `repeat`'],
  ['note', 'required: true', '6:5 the type `note` has no key `required`; remove it'],
  ['text', 'maxlength: 5', '6:5 unknown key `maxlength`; did you mean `maxLength`?'],
  ['tel', '__proto__: x', '6:5 unknown key `__proto__`; use `type`, `key`, `label`, `hint`, `required`, `when`, `autocomplete`, `messages`, `default`, `locked`, `placeholder` or `unique`'],
  ['text', 'locked: maybe', '6:13 `locked` cannot be `maybe`; use `true` or `false`'],
  ['text', 'hint: [Optional]', '6:11 `hint` must be a single value, not a list; if it is text, put it in quotes'],
  ['text', 'hint: {{ a }}', '6:12 a key must be a word; if this is text that starts with `{`, put it in quotes'],
  ['text', 'autocomplete: first-name', '6:19 unknown autocomplete token `first-name`; did you mean `given-name`?'],
  ['text', 'autocomplete: work name', '6:19 unknown autocomplete token `work name`; use an HTML autofill token, such as `name`, `work email` or `postal-code`'],
  ['text', 'messages: { requierd: x }', '6:17 unknown key `requierd`; did you mean `required`?'],
  ['text', 'minLength: 5\nmaxLength: 2', '6:16 `minLength` (5) is above `maxLength` (2); swap them, or change one'],
  ['text', 'minLength: 20000', '6:16 `minLength` (20000) is above the default `maxLength` (10000); set `maxLength` too'],
  ['text', 'maxLength: 100001', '6:16 `maxLength` cannot be `100001`; use a whole number from 1 to 100000'],
  ['text', 'pattern: a)(b', "6:14 the pattern is not a regular expression (unmatched ')'); close each bracket, and put a backslash before one that stands for itself"],
  ['text', 'pattern: a\\-b', '6:14 the pattern is not a regular expression (invalid escape); remove the backslash before an ordinary character, such as `-` or a space'],
  ['text', 'pattern: (a)\\1', '6:14 a backreference (`\\1`) could make checking an answer very slow; write out the alternatives with `|`'],
  ['text', 'pattern: (?=a).+', '6:14 a lookahead could make checking an answer very slow; say what the answer holds from start to end, and use `minLength` and `maxLength` for its length'],
  ['text', 'pattern: a{2000}', '6:14 the pattern repeats too much to be checked quickly; use `+` or `*` in place of large counts, and `maxLength` for the length'],
  ['text', 'pattern: /^a+$/i', '6:14 the slashes around this pattern would be matched as text; remove them, and any flags'],
  ['number', 'min: 10\nmax: 9', '6:10 `min` (10) is above `max` (9); swap them, or change one'],
  ['number', 'max: 1,000', '6:10 `max` must be a number, not `1,000`; write digits, with a point for decimals and no separators, such as `1500` or `2.5`'],
  ['number', 'step: 0', '6:11 `step` cannot be `0`; use a number above 0'],
  ['scale', 'min: 5', '6:10 a scale cannot run from 5 to 5; set `max` above `min`'],
  ['scale', 'min: 10\nmax: ten', '7:10 `max` cannot be `ten`; use a whole number from -10000 to 10000'],
  ['scale', 'max: 200', '6:10 the scale has 200 points; keep to the limit of 101, or change the type to `number`'],
  ['select', '', '3:5 this field has no `options`; add one, such as `options: [Tea, Coffee]`'],
  ['select', 'options: []', '6:14 `options` is empty; add at least one option'],
  ['select', 'options: x, y', '6:14 `options` must be a list, not a single value; put each option on its own line, after `- `'],
  ['select', 'options: [x, ""]', '6:18 this option is empty; remove it or, if it starts with `#`, put it in quotes'],
  ['select', 'options: [{ label: X }]', '6:15 this option has no `value`; add one, such as `value: staff`'],
  ['multiselect', 'options: [x]\nmin: 2', '7:10 `min` (2) is above the number of options (1); lower it, or add options'],
  ['date', 'min: 01/03/2027', '6:10 `min` must be a date, not `01/03/2027`; write year, month and day, such as `2027-03-01`'],
  ['date', 'min: 2027-02-29', '6:10 `2027-02-29` is not in the calendar; check the month and the day, in that order'],
  ['date', 'min: 2027-13-01', '6:10 `2027-13-01` is not in the calendar; check the month and the day, in that order'],
  ['date', 'min: 2027-10-1\nmax: 2027-9-1', '6:10 `min` (2027-10-01) is above `max` (2027-09-01); swap them, or change one'],
])('%s with %j', (type, keys, fault) => {
  expect(faults(question(type, keys))).toEqual([fault]);
});

// prettier-ignore
test.each([
  ['', '1:1 the definition is empty; give it a `name` and a list of `fields`'],
  ['name: A\nfields:\n', '2:1 `fields` is empty; fill it in, such as `fields: [{ key: name, type: text, label: Your name }]`'],
  [formWith('{ key: a, label: A, options: [x] }'), '3:5 this field has no `type`; add one, such as `type: text`'],
  [formWith('{ key: first-name, type: text, label: A }'), '3:12 `first-name` cannot be a key; use a letter, then letters, digits or `_`, such as `first_name`'],
  [formWith('{ type: note }'), '3:5 this note has nothing to show; add `text`, `label` or both'],
  [`origins: [example.com/app]\n${question('text', '')}`, '1:11 `example.com/app` is not an origin; write the scheme and host alone: `https://example.com`'],
  [`origins: ["https://*.a.com"]\n${question('text', '')}`, '1:11 `https://*.a.com` is not an origin; name each site in full, without wildcards, such as `https://example.com`'],
  [`workspace: a/b\n${question('text', '')}`, '1:12 `a/b` cannot name a workspace; use up to 64 letters, digits, `-` and `_`'],
])('%j', (source, fault) => {
  expect(faults(source)).toEqual([fault]);
});

test('refuses what is past a limit', () => {
  const many = (length: number) => Array.from({ length }, (_, index) => `v${index}`);
  expect(faults(question('select', `options:\n- ${many(LIMITS.options + 1).join('\n- ')}`))).toEqual([
    '1007:7 `options` has 1,001 items; keep to the limit of 1,000',
  ]);
  expect(faults(formWith(...many(LIMITS.fields + 1)))).toEqual([
    '2503:5 `fields` has 2,501 items; keep to the limit of 2,500',
  ]);
  expect(faults('#'.repeat(LIMITS.definitionBytes + 1))).toEqual([
    '1:1 the file has 2,097,153 bytes; keep to the limit of 2,097,152, or split the form',
  ]);
  expect(faults('['.repeat(1e6))).toEqual(['1:65 the file nests deeper than 64 levels; flatten it']);
  const doubling = many(40).map((name, index) => `- &v${index + 1} [*${name}, *${name}]`);
  expect(faults(`- &v0 []\n${doubling.join('\n')}`)).toEqual([
    '19:9 aliases expand the file past 2,097,152 characters; use fewer aliases, or split the form',
  ]);
});
