import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Refusal } from '../../src/errors/refusal.ts';
import { dayOf, periodOf } from '../../src/results/days.ts';
import { filterQuery, parseFilter } from '../../src/results/filter.ts';
import { checkFilter, outgrown } from '../../src/results/where/check-filter.ts';
import { compileWhere } from '../../src/results/where/compile.ts';
import { define } from '../parity/app.ts';
import { FIRST, MEETUP, SECOND } from './support.ts';

const passes = (source: string, answers: object, outcome = 'complete') =>
  compileWhere([MEETUP], source).test({ version: MEETUP.version, outcome, answers });

function faultOf(source: string, versions = [MEETUP]) {
  try {
    compileWhere(versions, source);
  } catch (error) {
    if (error instanceof Refusal && error.status === 400) return error.message;
    throw error;
  }
}

test.each([
  ['score <= 2 and answered(name)', { score: 2, name: 'A' }, { score: 2 }],
  ["'gf' in diet or coming", { diet: ['gf'] }, { diet: ['vegan'], coming: false }],
  ["rate['the venue'] >= 2", { rate: { 'the venue': '3' } }, { rate: { food: '3' } }],
  ["'pie' in guests.meal", { guests: [{}, { meal: 'pie' }] }, { guests: [{ meal: 'fish' }] }],
  ["party > 1 and mood == 'glad'", { party: 2, mood: 'glad' }, { party: 2, mood: 'sad' }],
  ["score == '3'", { score: 3 }, { score: 4 }],
  ["score\u00a0<= ２ and name == '２\u00a0'", { score: 2, name: '２\u00a0' }, { score: 2, name: '2 ' }],
  ['role == ‘staff’', { role: 'staff' }, { role: 'student' }],
  ['role ==’staff’', { role: 'staff' }, { role: 'student' }],
  ['name == “didn’t” or name == ‘won’t go’', { name: 'won’t go' }, { name: 'won' }],
  ["name == 'said “no”'", { name: 'said “no”' }, { name: 'said "no"' }],
])('%s', (source, yes, no) => {
  expect([passes(source, yes), passes(source, no)]).toEqual([true, false]);
});

test('outcome() is that of the row', () => {
  expect(['screened', 'complete'].map((each) => passes("outcome() == 'screened'", {}, each))).toEqual([
    true,
    false,
  ]);
});

test('a comparison needs an answer, and its negation finds all the others', () => {
  const sources = [
    'score <= 2',
    'score > 2',
    'not (score <= 2)',
    "role != 'staff'",
    "'gf' not in diet",
    'not agree',
  ];
  expect(sources.map((source) => passes(source, {}))).toEqual([false, false, true, true, true, true]);
});

test('each row passes either a filter or its negation, given only the keys that it names', () => {
  const atom = fc.constantFrom(
    'score <= 2',
    "role == 'staff'",
    "'gf' in diet",
    'coming',
    'age + score > 20',
    'answered(name)',
  );
  const { source } = fc.letrec((tie) => ({
    source: fc.oneof(
      { maxDepth: 3 },
      atom,
      tie('source').map((inner) => `not (${inner})`),
      fc
        .tuple(tie('source'), fc.constantFrom('and', 'or'), tie('source'))
        .map((parts) => `(${parts.join(' ')})`),
    ),
  }));
  const row = fc.record(
    {
      score: fc.integer({ min: 1, max: 5 }),
      age: fc.nat(40),
      role: fc.constantFrom('staff', 'student'),
      diet: fc.subarray(['gf', 'vegan'], { minLength: 1 }),
      coming: fc.boolean(),
      name: fc.constant('A'),
    },
    { requiredKeys: [] },
  );
  const property = fc.property(source, row, (text, answers) => {
    fc.pre(!faultOf(text));
    const { keys } = compileWhere([MEETUP], text);
    const few = Object.fromEntries(Object.entries(answers).filter(([key]) => keys.includes(key)));
    expect(passes(`not (${text})`, few)).toBe(!passes(text, answers));
  });
  fc.assert(property, { seed: 15, numRuns: 200 });
});

test.each([
  ['score <=', 'at character 9: a value is missing at the end'],
  ['score = 2', '`=` is not an operator. Write `==`.'],
  ['score < 2 AND coming', 'Write `and`'],
  ["name == 'open", 'this quote is not closed'],
  ['name == ‘open', 'this is not a straight quote'],
  ['scor <= 2', 'unknown key `scor`. Did you mean `score`?'],
  ['zzzzzz > 2', 'Use the key of a question, such as `name`, `score`'],
  ["status == 'new'", 'Use the filter “status”'],
  ["meal == 'pie'", 'inside the repeat `guests`'],
  ["role == 'Member of staff'", "That is its label; write its value, `'staff'`"],
  ["role == 'Staff'", "Did you mean `'staff'`?"],
  ['role == staff', "Put it in quotes: `'staff'`"],
  ["diet == 'vegan'", "Write `'vegan' in diet`"],
  ["mood == 'happy'", "Use `'glad'` or `'sad'`"],
  ['name > 3', '`name` is text, but a number is needed here. Compare it with `==`'],
  ["age == 'old'", '`old` is not a number'],
  ["born < '2020-02-30'", 'is not a date'],
  ['score', 'must be true or false'],
  ["outcome() == 'done'", 'is not a value of `outcome()`'],
  ['score > 7', 'is not on the scale of `score`'],
  ['score < 7', 'so every answer passes'],
  ['agree == false', 'Test it with `not agree`'],
  ['true', 'names no question'],
  ["'role' == 'staff'", 'names no question'],
  ["today() > '2020-01-01' and coming", 'not of a submission'],
  ["role == 'staff' and role == 'student'", 'can never be true'],
  ['age < 18 and age > 65', 'can never be true'],
  ["role == 'student' and answered(employer)", 'can never be true'],
  ["outcome() == 'waiting' and outcome() == 'complete'", 'can never be true'],
  ["role != 'staff' or role != 'student'", 'is true of every submission'],
  [`${'('.repeat(40)}coming${')'.repeat(40)}`, 'nests deeper'],
])('%s is refused', (source, cause) => {
  expect(faultOf(source)).toContain(cause);
});

test('today() and age() mean one day, in the filter’s zone', () => {
  vi.useFakeTimers({ now: Date.parse('2030-12-10T03:00Z'), toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const adults = ['UTC', 'America/Los_Angeles'].map((zone) =>
    compileWhere([MEETUP], 'age(born) >= 18', zone),
  );
  vi.setSystemTime(Date.parse('2030-12-12T00:00Z'));
  const row = { version: MEETUP.version, outcome: 'complete', answers: { born: '2012-12-10' } } as const;
  expect(adults.map((where) => where.test(row))).toEqual([true, false]);
});

test('a search for a contradiction gives up, and allows, where it would take too long', () => {
  const keys = Array.from({ length: 9 }, (_, index) => `q${index}`);
  const form = define(
    'hard',
    `fields:\n${keys.map((key) => `  - { key: ${key}, type: scale, label: Q, min: 1, max: 8 }`).join('\n')}`,
  );
  const apart = keys.flatMap((a, index) => [
    `answered(${a})`,
    ...keys.slice(0, index).map((b) => `${a} != ${b}`),
  ]);
  expect(faultOf(apart.join(' and '), [form])).toBeUndefined();
});

describe('over versions', () => {
  const VERSIONS = [SECOND, FIRST];
  const ROWS = {
    old: { version: FIRST.version, answers: { score: 7, age: 40, diet: 'vegan', role: 'guest', fax: '1' } },
    new: {
      version: SECOND.version,
      answers: { score: 5, age: 'old', diet: ['gf', 'vegan'], role: 'staff', comment: 'x' },
    },
  };

  test.each([
    ['answered(fax)', ['old']],
    ['not answered(comment)', ['old']],
    ["role == 'guest'", ['old']],
    ["role in ['guest', 'staff']", ['old', 'new']],
    ['score >= 6', ['old']],
    ['score <= 6', ['new']],
    ['age > 30', ['old']],
    ['not (age > 30)', ['new']],
    ["age > 30 or age == 'old'", ['old', 'new']],
    ["'vegan' in diet", ['old', 'new']],
    ["diet == 'vegan'", ['old', 'new']],
    ["diet != 'vegan'", []],
    ["'paleo' not in diet", ['old', 'new']],
  ])('%s', (source, expected) => {
    const where = compileWhere(VERSIONS, source);
    const found = Object.entries(ROWS).filter(([, row]) => where.test({ ...row, outcome: 'complete' }));
    expect(found.map(([name]) => name)).toEqual(expected);
  });

  test('what fits no version is refused, and what fits only an earlier one says so', () => {
    expect(faultOf("role == 'A guest'", VERSIONS)).toContain("write its value, `'guest'`");
    expect(faultOf('score > 8', VERSIONS)).toContain('from 1 to 7');
    expect(faultOf('answered(fax) and answered(comment)', VERSIONS)).toContain('can never be true');
    expect(outgrown(VERSIONS, { where: 'age > 30' })).toContain('`age` is text');
    expect(outgrown(VERSIONS, { where: 'score > 3' })).toBeUndefined();
  });
});

describe('the rest of a filter', () => {
  test.each([
    '2025-12-13',
    '2025/12/13',
    '20251213',
    '2025–12–13',
    '２０２５年１２月１３日',
    '13.12.2025',
    '13/12/2025',
    '12/13/2025',
    '13 December 2025',
    '13-Dec-2025',
    'Saturday, 13th of December 2025',
    'Dec. 13, 2025',
  ])('reads the day %s', (from) => {
    expect(parseFilter({ from }).from).toBe('2025-12-13');
  });

  test('reads a whole month, and today and yesterday in its zone', () => {
    vi.useFakeTimers({ now: Date.parse('2030-12-10T03:00Z'), toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    expect(parseFilter({ from: '2024-2', to: 'Feb 2024' })).toEqual({ from: '2024-02-01', to: '2024-02-29' });
    expect(parseFilter({ from: 'Yesterday', to: 'today', timezone: 'America/Los_Angeles' })).toMatchObject({
      from: '2030-12-08',
      to: '2030-12-09',
    });
  });

  test('takes a field and a value that any version has', () => {
    const fitting = [
      { field: 'fax' },
      { field: 'role', value: 'GUEST' },
      { field: 'age', value: '40' },
      { field: 'age', value: 'old' },
      { field: 'rate.a.b', value: '2' },
      { field: 'guests', value: 'pie' },
      { field: 'cv.name', value: 'cv.pdf' },
    ];
    for (const filter of fitting) expect(() => checkFilter([SECOND, FIRST, MEETUP], filter)).not.toThrow();
  });

  test('is read as people type it, and goes back into an address', () => {
    const filter = parseFilter({
      timezone: ' america/los angeles',
      language: 'PT_br',
      version: 'AB, cd',
      locale: 'fr',
    });
    expect(filter).toEqual({ timezone: 'America/Los_Angeles', locale: 'pt-BR', version: 'ab,cd' });
    expect(parseFilter(filterQuery(filter))).toEqual(filter);
    expect(parseFilter({ where: 'x'.repeat(4000) }).where).toHaveLength(4000);
  });

  test.each([
    [{ where: 'x'.repeat(4001) }, '4,000 characters at most'],
    [{ timezone: 'Lisbon' }, 'did you mean `Europe/Lisbon`?'],
    [{ timezone: 'PST' }, 'unknown time zone `PST`'],
    [{ language: 'English' }, 'must be a language tag'],
    [{ language: 'fr' }, 'no language “fr” to filter by. It has: en.'],
    [{ version: 'abc' }, `It has: ${MEETUP.version}.`],
    [{ from: '2030-02-01', to: '2030-01-01' }, 'Swap them'],
    [{ from: '10/12/2025' }, 'could mean 2025-12-10 or 2025-10-12'],
    [{ to: '0025-12-10' }, 'is in the year 25'],
    [{ to: '10 December' }, 'Give the year too'],
    [{ to: '30 February 2025' }, 'must be a date'],
    [{ to: '10 Decimal 2025' }, 'must be a date'],
    [{ to: '10/12/25' }, 'must be a date'],
    [{ to: '2025-12-10T08:00Z' }, 'must be a date'],
    [{ field: 'rol' }, 'unknown key, `rol`. Did you mean `role`?'],
    [{ field: 'guests.mael' }, 'Did you mean `guests.meal`?'],
    [{ field: 'role', value: 'member of staff' }, 'That is its label; write its value, `staff`'],
    [{ field: 'coming', value: 'yes' }, 'write its value, `true`'],
    [{ field: 'coming', value: '1' }, 'Write `true` or `false`'],
    [{ where: "language == 'fr'" }, 'Use the filter “language”'],
    [{ where: "locale == 'fr'" }, 'Use the filter “language”'],
    [{ field: 'age', value: 'ten' }, 'Write one number'],
    [{ field: 'score', value: '1-2' }, 'Use a whole number from 1 to 5'],
  ])('refuses %#', (source, cause) => {
    expect(() => checkFilter([MEETUP], parseFilter(source))).toThrow(cause);
  });

  test.each([
    ['2030-12-10', undefined, '2030-12-10T00:00:00.000Z', '2030-12-10T23:59:59.999Z'],
    ['2030-12-10', 'America/Los_Angeles', '2030-12-10T08:00:00.000Z', '2030-12-11T07:59:59.999Z'],
    ['2030-11-03', 'America/Los_Angeles', '2030-11-03T07:00:00.000Z', '2030-11-04T07:59:59.999Z'],
    ['2018-11-04', 'America/Sao_Paulo', '2018-11-04T03:00:00.000Z', '2018-11-05T01:59:59.999Z'],
    ['9999-12-31', 'America/Los_Angeles', '9999-12-31T08:00:00.000Z', '9999-12-31T23:59:59.999Z'],
  ])('knows when %s is in %s', (day, timezone, earliest, latest) => {
    expect(periodOf({ from: day, to: day, timezone })).toEqual({ earliest, latest });
    expect([earliest, latest].map((instant) => dayOf(Date.parse(instant), timezone))).toEqual([day, day]);
  });
});

test.each([
  ["phone == '０９０ー１２３４'", { phone: '090-1234' }, { phone: '090-1235' }],
  ["phone == '０９０－１２３４'", { phone: '０９０－１２３４' }, {}],
  ["'mailto:ann@example.org\u200B' != email", {}, { email: 'ann@example.org' }],
  ["zip in ['１２３', '456']", { zip: '123' }, { zip: '789' }],
  ["'１２３' in homes.zip", { homes: [{ zip: '456' }, { zip: '123' }] }, { homes: [{ zip: '456' }] }],
  ["story == '１２３'", { story: '１２３' }, { story: '123' }],
  ['size > ٤٢', { size: 43 }, { size: 42 }],
])('%s is read as an answer is', (source, yes, no) => {
  const zip = `{ key: zip, type: text, label: Q, pattern: '[0-9]+' }`;
  const plain = Object.entries({ phone: 'tel', email: 'email', story: 'text', size: 'number' }).map(
    ([key, type]) => `{ key: ${key}, type: ${type}, label: Q }`,
  );
  const form = define(
    't',
    `fields: [${plain.join()}, ${zip}, { key: homes, type: repeat, label: Q, fields: [${zip}] }]`,
  );
  const { test: holds } = compileWhere([form], source);
  expect([yes, no].map((answers) => holds({ version: form.version, outcome: 'complete', answers }))).toEqual([
    true,
    false,
  ]);
});
