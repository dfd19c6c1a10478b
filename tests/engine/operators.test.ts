import { expect, test } from 'vitest';
import type { Rule } from '../../src/engine/expression.ts';
import * as operators from '../../src/engine/operators.ts';
import { evaluate } from '../../src/engine/verdict.ts';
import { parseExpression } from '../support/expression.ts';

const answers = {
  five: 5,
  no: false,
  diet: ['vegan', 'halal'],
  rating: { size: '2', food: '3' },
  photo: { id: '1', name: 'empty.png', type: 'image/png', size: 0 },
  guests: [{ age: 7, diet: ['a', 'b'] }, {}, { age: 30, diet: ['c'] }],
};

function run(source: string, timezone?: string) {
  const slots = new Map(Object.entries(answers).map(([key, value]) => [key, { value }]));
  const now = Date.parse('2027-02-28T23:30Z');
  const scope = { engine: { operators }, localised: { form: { timezone } }, slots, prefix: '', now };
  return evaluate((parseExpression(source) as Rule).tree, scope as any);
}

test.each<[string, unknown]>([
  ['0.1 + 0.2 == 0.3', true],
  ['five / 0', undefined],
  ['0 * -five', 0],
  ['round(1.005, 2)', 1.01],
  ['round(-2.5)', -3],
  ['if(no, 1, 2)', 2],
  ['if(no, 1)', undefined],
  ["'vegan' in diet", true],
  ["['x', 'halal'] in diet", true],
  ['answered(no)', true],
  ['count(rating)', 2],
  ['count(photo)', 1],
  ['sum(rating, guests.age, five > 1)', 43],
  ['guests.diet', ['a', 'b', 'c']],
  ['guests[2].age', 30],
  ['guests[9].age', undefined],
  ['rating.constructor', undefined],
  ["age('2009-03-01')", 17],
  ["age('2009-02-28')", 18],
  ["age('2008-02-29', '2026-02-28')", 17],
])('%s is %j', (source, value) => {
  expect(run(source)).toEqual(value);
});

test.each<[string, unknown]>([
  ['blank == 1', undefined],
  ['blank == blank', undefined],
  ['blank < 1', undefined],
  ['blank in [1, 2]', undefined],
  ['blank + 1', undefined],
  ['round(blank)', undefined],
  ['age(blank)', undefined],
  ['blank != 1', true],
  ['blank not in [1, 2]', true],
  ['not blank', true],
  ['1 in blank', false],
  ['[blank] in [blank]', false],
  ['blank and true', undefined],
  ['blank and false', false],
  ['blank or true', true],
  ['blank or false', false],
  ['blank or blank', undefined],
  ['answered(blank)', false],
  ['count([blank, five])', 1],
  ['sum(blank, five)', 5],
])('with no answer, %s is %j', (source, value) => {
  expect(run(source)).toBe(value);
});

test("today is the date in the form's time zone", () => {
  expect([run('today()'), run('today()', 'Asia/Tokyo')]).toEqual(['2027-02-28', '2027-03-01']);
});
