import { expect, test } from 'vitest';
import { clean, faults, question, settings, warnings } from './support.ts';

/** `more` starts at line 4. */
const bilingual = (more = '', locales = 'en, pt') => `locales: [${locales}]
name: { en: Tea, pt: Chá }
fields: [{ key: a, type: select, label: '1.', options: [Earl Grey, { value: Mate, label: Mate }] }]
${more}`;

test('spells locales canonically, in the list and in texts', () => {
  const form = clean(bilingual('', 'pt_br, EN').replace('pt: Chá', 'PT-BR: Chá'));
  expect(form.locales).toEqual(['pt-BR', 'en']);
  expect(form.name).toEqual({ translations: { en: 'Tea', 'pt-BR': 'Chá' } });
});

test('option values, redirects and text without letters need no translation', () => {
  expect(clean(bilingual('description: 2027')).description).toBe('2027');
  expect(clean(bilingual('thanks: [{ redirect: /done }]')).thanks).toEqual([{ redirect: '/done' }]);
  expect(clean(bilingual("thanks: '{{ a }}!'")).thanks).toEqual([{ text: '{{ a }}!' }]);
});

test('warns of each missing translation, and once of all plain text', () => {
  expect(warnings(bilingual('description: { pt: Olá }\nthanks: { en: Bye, pt: "" }'))).toEqual([
    '4:14 `description` has no translation in `en`; add it, or visitors get the one in `pt`',
    '5:9 `thanks` has no translation in `pt`; add it, or visitors get the one in `en`',
  ]);
  expect(warnings(bilingual('description: Hello\nthanks: Bye'))).toEqual([
    '4:14 this text and 1 more have no translation; give text by locale, such as `{ en: …, pt: … }`',
  ]);
});

test('sorts replacements for built-in messages by locale', () => {
  expect(clean(settings('messages: { submit: Send }')).wording).toEqual({ en: { submit: 'Send' } });
  const form = clean(
    bilingual("messages: { next: { en: On, pt: Siga }, email.invalid: { pt: 'Mau: {label}' } }"),
  );
  expect(form.wording).toEqual({ en: { next: 'On' }, pt: { next: 'Siga', 'email.invalid': 'Mau: {label}' } });
});

test('warns of a locale with no messages', () => {
  const dutch = (more: string) => settings(`locales: [nl]\n${more}`);
  expect(warnings(dutch(''))).toEqual([
    expect.stringContaining('1:10 there are no built-in messages in `nl`'),
  ]);
  expect(warnings(dutch('messages: { submit: Verstuur }'))).toEqual([]);
});

// prettier-ignore
test.each([
  [bilingual('', 'en, Portuguese'), '1:15 `Portuguese` is not a locale'],
  [bilingual('', 'en, pt, PT'), '1:19 the locale `pt` is listed twice'],
  [bilingual('description: { en: A, pt: B, fr: C }'), "4:30 `fr` is not one of the form's locales"],
  [bilingual('description: { en: A, pt: B, PT: C }'), '4:30 `description` is given twice in `pt`'],
  [bilingual('description: { en: "" }'), '4:14 `description` is empty in every language'],
  [settings('description: { en: A, pt: B }\nthanks: { fr: C }'), '1:14 this text is given by locale, but the form has no `locales`; add `locales: [en, pt, fr]`'],
  [question('select', 'options: [{ en: Tea, pt: Chá }]'), '6:15 translations need one `value` that is stored for all of them; write `{ value: …, label: { en: …, pt: … } }`'],
  [question('text', 'hint: { Optional: really }'), '6:11 `hint` must be a single value, not a set of keys'],
  [settings('messages: { sumbit: Send }'), '1:13 unknown key `sumbit`; did you mean `submit`?'],
  [settings('messages: { farewell: Bye }'), '1:13 there is no built-in message `farewell`'],
  [settings("messages: { progress: 'Step {page}' }"), '1:23 this message has no slot `{page}`; use `{number}` or `{total}`'],
])('refuses %j', (source, fault) => {
  expect(faults(source)).toEqual([expect.stringContaining(fault)]);
});
