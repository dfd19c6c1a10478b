import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { comparisonsFor } from '../../src/results/where/comparisons.ts';
import { compileWhere } from '../../src/results/where/compile.ts';
import { andWhere, whereRange, whereValue } from '../../src/results/where/conditions.ts';
import { readCondition, readGroup, writeCondition, writeGroup } from '../../src/results/where/menus.ts';
import { questionsOf } from '../../src/results/where/questions.ts';
import { filterInWords } from '../../src/results/where/words.ts';
import { foldMenus } from '../../src/studio/filters/typed.ts';
import { FIRST, MEETUP, SECOND } from './support.ts';

const QUESTIONS = questionsOf([MEETUP]);
const SAMPLES = {
  text: 'it’s a \\ "text"',
  number: '2',
  date: '2030-01-02',
  time: '18:30',
  datetime: '2030-01-02T18:30',
};

test('every condition that the menus offer is a valid filter, and is read back into them', () => {
  const written = [...QUESTIONS.values()].flatMap((question) =>
    comparisonsFor(question).map((comparison) => {
      const { takes } = comparison;
      const offered =
        takes === 'number'
          ? [comparison.name.startsWith('count') ? '1' : '2']
          : [...(question.choices?.keys() ?? [SAMPLES[question.type.kind]])];
      const values = takes ? offered.slice(takes === 'several' ? -2 : -1) : [];
      const source = writeCondition({ question, comparison, values });
      compileWhere([MEETUP], source);
      const read = readCondition(QUESTIONS, source);
      expect([read?.question.name, read?.comparison.name, read?.values], source).toEqual([
        question.name,
        comparison.name,
        values,
      ]);
      return source;
    }),
  );
  expect(written).toEqual(
    expect.arrayContaining([
      "role in ['staff', 'it\\'s me']",
      "rate['a.b'] <= 2",
      "topics[0] == 'comfort'",
      'sum(guests.years) >= 2',
      'not agree',
      'answered(cv)',
    ]),
  );
});

test('any text stays a value, however it is joined', () => {
  const piece = fc.constantFrom("'", '"', '\\', '’', '“', ' and ', ' or ', '(', ')', ']', '\n', 'a');
  const property = fc.property(fc.string({ unit: piece }), (middle) => {
    const name = `a${middle}z`;
    const source = whereValue(MEETUP, 'name', name)!;
    const where = andWhere(source, 'coming or score > 3')!;
    expect(readGroup(where)).toEqual({ match: 'all', parts: [source, 'coming or score > 3'] });
    const row = { version: MEETUP.version, outcome: 'complete', answers: { name, coming: true } } as const;
    expect(compileWhere([MEETUP], where).test(row)).toBe(true);
  });
  fc.assert(property, { seed: 15, numRuns: 100 });
});

test('a bar of a chart becomes a condition', () => {
  expect([
    whereValue(MEETUP, 'score', '3'),
    whereValue(MEETUP, 'diet', 'gf'),
    whereValue(MEETUP, 'coming', 'false'),
    whereValue(MEETUP, 'agree', 'false'),
    whereValue(MEETUP, 'rate.the venue', '2'),
    whereValue(MEETUP, 'guests.meal', 'pie'),
    whereValue(MEETUP, 'cv', 'x'),
    whereRange(MEETUP, 'age', 20, 30),
    whereRange(MEETUP, 'score', 4, 6),
    whereRange(MEETUP, 'leaving', '2030-01-01', '2030-02-01'),
    whereRange(MEETUP, 'arrival', '23:00', '24:00'),
    whereRange(MEETUP, 'guests.years', 0, 10),
    andWhere('coming and age > 3', undefined, 'coming', 'agree or score > 2'),
  ]).toEqual([
    'score == 3',
    "'gf' in diet",
    'coming == false',
    'not agree',
    "rate['the venue'] == '2'",
    "'pie' in guests.meal",
    undefined,
    'age >= 20 and age < 30',
    'score >= 4',
    "leaving >= '2030-01-01T00:00' and leaving < '2030-02-01T00:00'",
    "arrival >= '23:00'",
    undefined,
    'coming and age > 3 and (agree or score > 2)',
  ]);
});

test.each([
  ['a and (b or c)', 'all', ['a', 'b or c']],
  ['(a and b) or not c', 'any', ['a and b', 'not c']],
  ['not (a or b)', 'none', ['a', 'b']],
  ['not (a)', 'none', ['a']],
  ['not (a and b)', 'not-all', ['a', 'b']],
  ['not (a) and not (b)', 'all', ['not (a)', 'not (b)']],
  ['rate.and == 1 and android', 'all', ['rate.and == 1', 'android']],
])('%s is %s of its parts', (where, match, parts) => {
  expect(readGroup(where)).toEqual({ match, parts });
  expect(writeGroup(readGroup(where))).toBe(where);
});

test('a filter is said in words, with the labels of any version', () => {
  const where = "role in ['guest', 'staff'] and (score <= 2 or not answered(fax)) and score * 2 > 3";
  const filter = {
    where,
    from: '2030-12-10',
    to: '2030-12-10',
    timezone: 'Asia/Tokyo',
    field: 'diet',
    value: 'gf',
  };
  expect(filterInWords([SECOND, FIRST], filter)).toEqual([
    'On 10 Dec 2030 (Asia/Tokyo)',
    '“Diet” includes gf',
    '“Role” is A guest or staff',
    '“Score” is at most 2 or “Fax” is not answered',
    'score * 2 > 3',
  ]);
});

test('the menus add to the text, change a part of it, or join it anew', () => {
  const menus = {
    'c.question': 'age',
    'c.for': 'age',
    'c.comparison': 'least',
    'c.value': ' 18 ',
    'c.was': 'all',
  };
  const fold = (more: object) => foldMenus({ where: 'coming and score > 3', ...menus, ...more }, QUESTIONS);
  expect(fold({}).where).toBe('coming and score > 3 and age >= 18');
  expect(fold({ 'c.replaces': 'coming' }).where).toBe('age >= 18 and score > 3');
  expect(fold({ 'c.match': 'none' }).where).toBe('not (coming or score > 3 or age >= 18)');
  expect(fold({ where: 'coming or agree', 'c.match': 'all' }).where).toBe('coming or agree or age >= 18');
  expect(fold({ 'c.for': 'score' })).toEqual({ where: 'coming and score > 3', needsMenus: true });
  expect(fold({ 'c.value': '' })).toEqual({ where: 'coming and score > 3', lacksValue: true });
});

test.each([
  ['1,5', '1.5'],
  ['1,000', '1000'],
  ['1 000,5', '1000.5'],
  ['−３', '-3'],
  ['1 or true', "'1 or true'"],
])('the number %s is written as %s', (typed, written) => {
  const menus = { 'c.question': 'age', 'c.for': 'age', 'c.comparison': 'is', 'c.value': typed };
  expect(foldMenus(menus, QUESTIONS).where).toBe(`age == ${written}`);
});
