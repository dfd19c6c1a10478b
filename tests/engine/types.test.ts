import { expect, test } from 'vitest';
import { outcome } from './helper.ts';

const SELECT = 'select, options: [Tea, Thé, 01, 5, true]';
const MULTISELECT = 'multiselect, options: [Tea, Coffee, Water]';
const DATE = 'date, min: 2027-03-01, max: 2027-03-31';

test.each<[string, unknown, unknown]>([
  ['text', '  Zoë ', 'Zoë'],
  ['text', '00420', '00420'],
  ['text', 'a\r\nb', 'a b'],
  ['text', 'a\0b\ud800', 'ab'],
  ['text', '\0', undefined],
  ['text, maxLength: 2', '😀😀', '😀😀'],
  ["text, pattern: '\\d{3}|x'", '123', '123'],
  ['textarea', ' a\r\nb\rc\n', ' a\nb\nc\n'],
  ['textarea, maxLength: 3', 'a\r\nb', 'a\nb'],
  ['email', ' Ada+x@Example.org ', 'Ada+x@Example.org'],
  ['email', "o'neil@bücher.example", "o'neil@bücher.example"],
  ['url', 'example.org/a?b', 'https://example.org/a?b'],
  ['url', 'example.org:8080', 'https://example.org:8080'],
  ['url', 'HTTP://example.org', 'HTTP://example.org'],
  ['tel', '+44 (0)20 7946-0000 ext. 12', '+44 (0)20 7946-0000 ext. 12'],
  ['tel', '\u202a٠١٢٣٤٥\u202c', '012345'],
  ['nps, required: true', '0', 0],
  ['scale, min: -2, max: 2', '-2', -2],
  ['satisfaction', 5, 5],
  [SELECT, ' tea ', 'Tea'],
  [SELECT, 'The\u0301', 'Thé'],
  [SELECT, '01', '01'],
  [SELECT, 5, '5'],
  [SELECT, true, 'true'],
  [`${MULTISELECT}, required: true`, 'Tea', ['Tea']],
  [MULTISELECT, ['Water', 'tea'], ['Tea', 'Water']],
  [MULTISELECT, ['Tea', 'Tea', 'tea', '', null], ['Tea']],
  [`${MULTISELECT}, min: 2`, [], undefined],
  ['boolean, required: true', false, false],
  ['boolean', 'No', false],
  ['boolean', ' TRUE ', true],
  ['consent, required: true', 'on', true],
  ['consent', 'false', false],
  [DATE, '2027-03-01', '2027-03-01'],
  [DATE, ' 2027/3/31 ', '2027-03-31'],
  [DATE, '٢٠٢٧-٠٣-٠٢', '2027-03-02'],
  ['date', '2028-02-29', '2028-02-29'],
])('%s reads %j as %j', (keys, raw, expected) => {
  expect(outcome(keys, raw)).toEqual(expected);
});

test.each<[string, unknown, string]>([
  ['text', 5, 'invalid'],
  ['text', ['a', 'b'], 'invalid'],
  ['text, minLength: 2', '😀', 'minLength'],
  ['text, maxLength: 2', 'abc', 'maxLength'],
  ["text, pattern: '\\d{3}|x'", '1234', 'pattern'],
  ["textarea, pattern: 'a'", 'a\na', 'pattern'],
  ['email', 'ada', 'invalid'],
  ['email', 'ada@example', 'invalid'],
  ['email', 'ada@example..org', 'invalid'],
  ['email', 'a@example.org, b@example.org', 'invalid'],
  ['email', 'a@example.org\nBcc: b', 'invalid'],
  ['url', 'javascript:alert(1)', 'invalid'],
  ['url', 'ada@example.org', 'invalid'],
  ['url', 'https://', 'invalid'],
  ['url', 'two words', 'invalid'],
  ['tel', 'call me', 'invalid'],
  ['tel', '12', 'invalid'],
  [SELECT, 1, 'option'],
  [SELECT, 'constructor', 'option'],
  [SELECT, ['Tea', 'Thé'], 'invalid'],
  ['select, options: [ab, AB]', 'Ab', 'option'],
  [MULTISELECT, ['Tea', 'Milk'], 'option'],
  [MULTISELECT, [['Tea']], 'invalid'],
  [`${MULTISELECT}, min: 2`, ['Tea', 'Tea'], 'min'],
  [`${MULTISELECT}, max: 1`, ['Tea', 'Water'], 'max'],
  [`${MULTISELECT}, required: true`, [], 'required'],
  ['boolean', 'maybe', 'invalid'],
  ['consent, required: true', false, 'required'],
  ['date', '2027-02-29', 'invalid'],
  ['date', '2027-13-01', 'invalid'],
  ['date', '01/03/2027', 'invalid'],
  ['date', '2027-03-01T00:00:00Z', 'invalid'],
  [DATE, '2027-02-28', 'min'],
  [DATE, '2027-04-01', 'max'],
])('%s refuses %j as %s', (keys, raw, fault) => {
  expect(outcome(keys, raw)).toEqual({ fault });
});

const PLAIN_TYPES = 'text textarea email url tel number scale satisfaction nps boolean consent date';

test.each([...PLAIN_TYPES.split(' '), SELECT, MULTISELECT])('%s takes a blank as unanswered', (keys) => {
  for (const blank of [undefined, null, '', ' \r\n']) {
    expect(outcome(keys, blank)).toBeUndefined();
    expect(outcome(`${keys}, required: true`, blank)).toEqual({ fault: 'required' });
  }
});

test.each([
  ['text', 10_000],
  ['textarea', 50_000],
  ['text, maxLength: 20000', 20_000],
  ["text, pattern: 'a+'", 10_000],
])('%s holds %d characters', (keys, limit) => {
  expect(outcome(keys, 'a'.repeat(limit))).toHaveLength(limit);
  expect(outcome(keys, 'a'.repeat(limit + 1))).toEqual({ fault: 'maxLength' });
});

test('a text that is too long never reaches the pattern', () => {
  expect(outcome("text, pattern: 'a+'", 'b'.repeat(10_001))).toEqual({ fault: 'maxLength' });
});
