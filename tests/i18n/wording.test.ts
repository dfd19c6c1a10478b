import { expect, test } from 'vitest';
import { readSiteMessages } from '../../integrations/askwell/site-messages.ts';
import type { FormAssets } from '../../src/config/site.ts';
import { readDefinition } from '../../src/definition/read.ts';
import type { Definition } from '../../src/engine/form.ts';
import type { Input } from '../../src/engine/input.ts';
import { judge } from '../../src/engine/judge.ts';
import { checkKeywords } from '../../src/engine/keywords.ts';
import { fillCounted } from '../../src/engine/plurals.ts';
import { formMark } from '../../src/engine/vacancies.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { fittedFault } from '../../src/fields/wording.ts';
import { BUILT_IN_MESSAGES } from '../../src/i18n/built-in-messages.ts';
import { localise } from '../../src/i18n/localise.ts';
import { pluralFault, slotsIn } from '../../src/i18n/slots.ts';
import { pageData } from '../../src/render/page-data.ts';
import { between, oneOf, seededRandom } from '../../src/samples/random.ts';
import { define, siteOf } from '../parity/app.ts';

const PAGE_ENGINE = { ...SERVER_ENGINE, check: checkKeywords, fitMessage: undefined };

function formOf(locale: string, keys: string[], more = '') {
  const fields = keys.map((each, index) => `{ key: q${index}, label: Q, type: ${each} }`);
  return define('t', `locales: [${locale}]\n${more}\nfields: [${fields.join()}]`);
}

/** The server's messages, which must be those that the page makes from the data that it is sent. */
function messagesOf(definition: Definition, input: Input) {
  const localised = localise(definition);
  const data = JSON.parse(JSON.stringify(pageData(siteOf([]).site, localised, {} as FormAssets, {})));
  const { faults } = judge(SERVER_ENGINE, localised, input);
  expect(judge(PAGE_ENGINE, data, input).faults).toEqual(faults);
  return faults.map(({ message }) => message);
}

const messageOf = (locale: string, keys: string, q0: unknown, more?: string) =>
  messagesOf(formOf(locale, [keys], more), { q0 })[0];

test.each([
  ['en', 'text, maxLength: 1', 'ab', 'Use 1 character or fewer for “Q”'],
  ['en', 'text, minLength: 2', 'a', 'Use 2 characters or more for “Q”'],
  ['es', 'text, maxLength: 1', 'ab', 'Use 1 carácter como máximo en «Q»'],
  ['pt', 'text, maxLength: 1', 'ab', 'Use no máximo 1 caractere em “Q”'],
  ['fr', 'text, maxLength: 1', 'ab', 'Saisissez au plus 1 caractère pour «\u00A0Q\u00A0»'],
  ['en', 'number, step: 1, max: 600', '20 min', 'Enter a whole number like 12 for “Q”'],
  ['en', 'number, step: 1, max: 600', '1.5', 'Enter a whole number like 12 for “Q”'],
  ['de', 'number, max: 10', 'x', 'Geben Sie bei „Q“ eine Zahl wie 2,5 ein'],
  ['en', 'number, min: 1, step: 2', '4', 'Enter a number in steps of 2, counting from 1, for “Q”'],
  [
    'de',
    'number, step: 0.0000001',
    '0,00000001',
    'Geben Sie bei „Q“ eine Zahl in Schritten von 0,0000001 ein',
  ],
  ['de', 'number, max: 25000.5', '30000', 'Geben Sie bei „Q“ höchstens 25.000,5 ein'],
  ['en', 'number, min: 5, format: { currency: EUR }', '€4', 'Enter €5.00 or more for “Q”'],
  ['en', 'number, min: 0.005, format: { currency: EUR }', '0', 'Enter 0.005 or more for “Q”'],
  ['en', 'number, format: { currency: JPY }', 'x', 'Enter a number like 12 for “Q”'],
  ['en', 'number, min: 1900', '85', 'Enter 1900 or more for “Q”'],
  ['en', 'date', '0085-03-27', 'Enter all four digits of the year for “Q”'],
  ['en', 'date, max: 2008-12-31', 'x', 'Enter a real date, like 2008-12-31, for “Q”'],
  [
    'de',
    'date, min: 2031-03-01',
    '2030-01-01',
    'Geben Sie bei „Q“ den 1. März 2031 oder ein späteres Datum ein',
  ],
  ['ja', 'date, max: 2008-12-31', '2030-01-01', '「Q」には2008年12月31日以前の日付を入力してください'],
  ['en', "time, max: '13:00'", '14:00', 'Enter 1:00 PM or earlier for “Q”'],
])('in %s, `%s` says of %j: %s', (locale, keys, typed, expected) => {
  expect(messageOf(locale, keys, typed)).toBe(expected);
});

test('Arabic counts characters in each of its forms', () => {
  const limits = [1, 2, 3, 11, 100, 103];
  const form = formOf(
    'ar',
    limits.map((limit) => `text, maxLength: ${limit}`),
  );
  const input = Object.fromEntries(limits.map((_, index) => [`q${index}`, 'x'.repeat(200)]));
  expect(messagesOf(form, input).map((message) => /^اكتب (.*) على الأكثر/.exec(message)?.[1])).toEqual([
    'حرفًا واحدًا',
    'حرفين',
    '3 أحرف',
    '11 حرفًا',
    '100 حرف',
    '103 أحرف',
  ]);
});

test('a file’s size is written as the locale does', () => {
  const localised = localise(formOf('fr', ['file, maxSize: 2.5 MB']));
  const { message } = fittedFault(localised, localised.form.pages[0]!.fields[0]!, 'q0', ['maxSize']);
  expect(message).toMatch(/de 2,5\sMo au plus/);
});

test('every built-in message’s plural forms can be read', () => {
  const all = Object.values(BUILT_IN_MESSAGES).flatMap((messages) => Object.entries(messages));
  expect(all.filter(([name, text]) => pluralFault(name, text, slotsIn(text)))).toEqual([]);
});

const POLISH = '{limit, plural, one {# znak} few {# znaki} many {# znaków} other {# znaku}}';

test('an author’s words win, as plain text or with plural forms', () => {
  const wording = `messages: { maxLength: '{label}: ${POLISH}', step: 'Co {limit}', date.invalid: Zła data }`;
  const form = formOf(
    'pl',
    [
      `text, maxLength: 2, messages: { maxLength: '{limit, plural, =2 {para} other {#}} w {label}' }`,
      ...[1, 2, 5].map((limit) => `text, maxLength: ${limit}`),
      'text, maxLength: 5, messages: { maxLength: Krócej }',
      'text',
      'number, step: 1',
      'date',
      'date, messages: { invalid: Inna data }',
    ],
    wording,
  );
  const long = Object.fromEntries([0, 1, 2, 3, 4, 5].map((index) => [`q${index}`, 'x'.repeat(10_001)]));
  expect(messagesOf(form, { ...long, q6: '1,5', q7: '0085-01-01', q8: '0085-01-01' })).toEqual([
    'para w Q',
    'Q: 1 znak',
    'Q: 2 znaki',
    'Q: 5 znaków',
    'Krócej',
    'Q: 10\u00A0000 znaków',
    'Co 1',
    'Zła data',
    'Inna data',
  ]);
});

test('a count that is known only later takes its form too', () => {
  const wording = `limit: 9\nmessages: { placesLeft: '{number, plural, one {The last place} other {# places left}}' }`;
  const localised = localise(formOf('en', ['text'], wording));
  const said = (left: number) =>
    formMark(
      { full: false, waitlist: false, options: [], form: { capacity: 9, left, waiting: 0 } },
      localised,
    ).text;
  expect([said(1), said(2)]).toEqual(['The last place', '2 places left']);
  expect(fillCounted('{number, plural, zero {z} two {t} other {o}}', { number: 0 }, 'ar')).toBe('z');
});

test.each([
  ['maxLength', '{limit, plural, one {a}}', 'these plural forms have no `other`'],
  ['maxLength', '{limit, plural, single {a} other {b}}', 'there is no plural form `single`'],
  ['maxLength', '{limit, plural, one a other b}', 'these plural forms cannot be read'],
  ['maxLength', '{number, plural, other {b}}', '`{number}` is not a count here'],
  ['exclusive', '{limit, plural, other {b}}', '`{limit}` is not a count here'],
])('`%s: %s` fails the build, wherever it is written', (name, text, cause) => {
  const messages = `messages: { ${name}: '${text}' }`;
  for (const source of [
    `${messages}\nfields: [{ key: q, type: text, label: Q }]`,
    `fields: [{ key: q, type: text, label: Q, ${messages} }]`,
  ]) {
    expect(readDefinition(`name: T\n${source}`, 't.yaml').diagnostics[0]!.message).toContain(cause);
  }
  const faults: string[] = [];
  readSiteMessages({ en: { [name]: text } }, faults);
  expect(faults).toEqual([expect.stringContaining(cause)]);
});

test.each([...Object.keys(BUILT_IN_MESSAGES), 'de-CH', 'ar-EG', 'ar-MA', 'en-IN'])(
  'in %s, the example in a message passes that field’s rules, and no slot is left open',
  (locale) => {
    const random = seededRandom(locale);
    const some = (...keys: string[]) =>
      keys
        .filter(() => random() < 0.7)
        .map((key) => `, ${key}`)
        .join('');
    const makers = [
      () => {
        const step = oneOf(random, [1, 2, 5, 0.01, 0.25, 0.3, 1000, 0.0000001]);
        const min = between(random, -5000, 5000) / oneOf(random, [1, 10, 1000]);
        const max = Number((min + step * between(random, 1, 40)).toFixed(7));
        return `number${some(`min: ${min}`, `max: ${max.toFixed(7)}`, `step: ${step.toFixed(7)}`)}`;
      },
      () => `date${some(`min: ${between(random, 1900, 2039)}-02-03`, 'max: 2040-01-01')}`,
      () => `date${some(`max: ${between(random, 1900, 2039)}-02-03`)}`,
      () => `time${some(`min: '1${between(random, 0, 7)}:00'`, "max: '17:30'")}`,
      () => `datetime${some(`max: ${between(random, 2000, 2050)}-02-03`)}`,
    ];
    const keys = Array.from({ length: 300 }, () => oneOf(random, [makers[0]!, ...makers])());
    const form = formOf(locale, keys);
    const everywhere = (value: unknown) => Object.fromEntries(keys.map((_, index) => [`q${index}`, value]));
    const examples = messagesOf(form, everywhere('x')).map((message, index) => [
      `q${index}`,
      /-?\d([\d.,:-]| \d)*(?<=\d)/.exec(message)![0],
    ]);
    expect(examples).toHaveLength(keys.length);
    expect(messagesOf(form, Object.fromEntries(examples))).toEqual([]);
    const wrong = [1e9, -1e9, 0.123456789, '1850-01-01', '2099-01-01 10:00', '23:00', '0085-01-01'];
    expect(wrong.flatMap((value) => messagesOf(form, everywhere(value))).join()).not.toMatch(/[{}]/);
  },
);
