import { expect, test } from 'vitest';
import { gather } from '../../src/engine/input.ts';
import { form, question } from './helper.ts';

const signUp = form(`
  - { key: intro, type: note, text: Hello }
  - { key: email, type: email, label: Your email, required: true }
  - { key: constructor, type: text, label: Builder }
  - { key: score, type: nps, label: Score }`);

test('every fault comes at once, in the order of the form', () => {
  expect(signUp.onServer({ score: 11 }).faults).toEqual([
    { field: 'email', code: 'required', message: 'Answer “Your email”' },
    { field: 'score', code: 'max', message: 'Enter 10 or less for “Score”' },
  ]);
});

test('answers come in the order of the form, and nothing inherited is one', () => {
  const { answers } = signUp.onServer({ score: 1, email: 'a@example.org' });
  expect(Object.keys(answers)).toEqual(['email', 'score']);
});

test.each([
  ['number', 'en', '1,23', 'Enter a number like 1234.5 for “Q”'],
  ['number', 'de', 'x', 'Geben Sie bei „Q“ eine Zahl wie 1234,5 ein'],
  ['number, min: 0.5', 'de', '0', 'Geben Sie bei „Q“ mindestens 0,5 ein'],
  ['multiselect, options: [a, b], min: 2', 'en', 'a', 'Choose at least 2 for “Q”'],
  ['date, min: 2027-03-01', 'en', '2026-01-01', 'Enter March 1, 2027 or later for “Q”'],
  ['text, maxLength: 1, messages: { maxLength: "Only {limit}" }', 'en', 'ab', 'Only 1'],
])('the message for %s in %s names the fix', (keys, locale, q, message) => {
  expect(question(keys, locale).onServer({ q }).faults[0]?.message).toBe(message);
});

test('braces in a label stay text', () => {
  const { faults } = form('[{ key: q, type: nps, label: "{limit} $&" }]').onServer({ q: 11 });
  expect(faults[0]?.message).toBe('Enter 10 or less for “{limit} $&”');
});

test('an unknown key gets the nearest known one, and a note takes no answer', () => {
  expect(signUp.unknownKeys({ e_mail: 1, intro: 1, score: 1 })).toEqual([
    { field: 'e_mail', code: 'unknown', message: 'The form has no question “e_mail”. Did you mean “email”?' },
    { field: 'intro', code: 'unknown', message: 'The form has no question “intro”. Leave it out.' },
  ]);
});

test('a repeated name in a form post makes a list, with or without brackets', () => {
  expect(gather(new URLSearchParams('a=1&b[]=2&a=3&b[]=4&a=5&constructor=6'))).toEqual({
    a: ['1', '3', '5'],
    b: ['2', '4'],
    constructor: '6',
  });
});

test('a key that every object inherits is unanswered until it is sent', () => {
  const inherited = form('[{ key: constructor, type: text, label: Builder }]');
  expect(inherited.onServer({})).toEqual({ answers: {}, faults: [] });
  expect(inherited.onServer({ constructor: 'x' }).answers).toEqual({ constructor: 'x' });
});
