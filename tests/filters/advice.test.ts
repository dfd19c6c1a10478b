import { expect, test } from 'vitest';
import { conditionFault } from '../../src/delivery/condition.ts';
import { FILTER_KEYS } from '../../src/results/filter.ts';
import { comparisonsFor } from '../../src/results/where/comparisons.ts';
import { compileWhere } from '../../src/results/where/compile.ts';
import { whereRange } from '../../src/results/where/conditions.ts';
import { whereHint } from '../../src/results/where/hint.ts';
import { writeCondition } from '../../src/results/where/menus.ts';
import { questionsOf } from '../../src/results/where/questions.ts';
import { filterInWords } from '../../src/results/where/words.ts';
import { define } from '../parity/app.ts';
import { FIRST, SECOND } from './support.ts';

const SURVEY = define(
  'survey',
  `fields:
  - { key: nps, type: nps, label: Recommend }
  - { key: seats, type: number, label: Seats, min: 1, max: 4 }
  - { key: plan, type: select, label: Plan, options: [free, pro] }
  - { key: uses, type: multiselect, label: Uses, options: [api, mail] }
  - { key: why, type: textarea, label: Why }
  - { key: like, type: boolean, label: Like }
  - { key: teams, type: repeat, label: Teams, max: 3, fields: [{ key: nps, type: nps, label: Theirs }] }`,
);

function faultOf(source: string) {
  try {
    compileWhere([SURVEY], source);
  } catch (error) {
    return (error as Error).message;
  }
  throw new Error(`${source} was accepted.`);
}

test.each([
  ["why contains 'billing'", "Write `contains(why, 'billing')`."],
  ["nps < 5 and why LIKE '%billing%'", 'use the filter “search”'],
  ["contains(uses, 'api')", "Write `'api' in uses`."],
  ["why.includes('billing')", 'use the filter “search”'],
  ["'billing' in why", 'use the filter “search”'],
  ["uses contains 'api'", "Write `'api' in uses`."],
  ["uses does not contain 'api'", "Write `'api' not in uses`."],
  ["plan contains 'pro'", "write `plan == 'pro'`."],
  ["(why) contains 'x'", 'For part of a text, write `contains(key, part)`.'],
  ['nps < 5 and like > 2', 'Write `if(condition, 1, 0)`.'],
  ["nps == '0-6'", 'Use a whole number from 0 to 10.'],
  ["seats == 'two'", 'Write one number, in digits.'],
  ['nps <=', 'in full, as in `nps <= 6`.'],
  ["'plan' == 'pro'", 'without quotes, as in `nps <= 6`.'],
  ['nps + 1', 'such as `nps <= 6`.'],
  ["answered('why')", 'as in `answered(why)`.'],
  ["outcome == 'screened'", 'Write `outcome()`'],
])('the advice on %s fits the form', (source, advice) => {
  expect(faultOf(source)).toContain(advice);
});

test.each(['status', 'channel', 'language', 'locale', 'version', 'id', 'submittedAt'])(
  'the key %s leads to filters that exist, but not for a destination, which has none',
  (key) => {
    const named = [...faultOf(`${key} == 'x'`).matchAll(/“(\w+)”/g)].map(([, name]) => name);
    expect(named.length).toBeGreaterThan(1);
    expect(FILTER_KEYS).toEqual(expect.arrayContaining(named));
    expect(conditionFault(SURVEY, `${key} == 'x'`)).toBe(
      `The condition has a mistake: unknown key \`${key}\`.`,
    );
  },
);

test('a destination is not pointed to the search', () => {
  expect(conditionFault(SURVEY, "why contains 'x'")).toMatch(/Write `contains\(why, 'x'\)`\.$/);
});

test.each([
  ['{ key: nps, type: nps, label: A }, { key: why, type: text, label: B }', 'nps <= 6 and answered(why)'],
  ['{ key: a, type: scale, label: A, min: 0, max: 1 }', 'a <= 0'],
  [
    "{ key: a, type: select, label: A, options: [x, z] }, { key: b, type: text, label: B, when: a == 'z' }",
    "a == 'x'",
  ],
  ['{ key: a, type: text, label: A, required: true }', 'answered(a)'],
  ['{ key: a, type: note, text: A }', undefined],
])('the hint for %s is %s', (fields, hint) => {
  expect(whereHint(define('hinted', `fields: [${fields}]`))).toBe(hint);
});

test.each([
  ['nps', 'detractor', [0, 1, 2, 3, 4, 5, 6], '“Recommend” is a detractor (0–6)'],
  ['nps', 'passive', [7, 8], '“Recommend” is a passive (7–8)'],
  ['nps', 'promoter', [9, 10], '“Recommend” is a promoter (9–10)'],
  ['teams.nps', 'passive', [7, 8], '“Teams: Theirs” includes a passive (7–8)'],
])('the menus for %s offer the group %s', (key, name, scores, words) => {
  const question = questionsOf([SURVEY]).get(key)!;
  const comparison = comparisonsFor(question).find((each) => each.name === name)!;
  const where = writeCondition({ question, comparison, values: [] });
  const { test: passes } = compileWhere([SURVEY], where);
  const found = [undefined, ...Array(11).keys()].filter((nps) =>
    passes({ version: SURVEY.version, outcome: 'complete', answers: { nps, teams: [{ nps }] } }),
  );
  expect(found).toEqual(scores);
  expect(filterInWords(SURVEY, { where })).toEqual([words]);
  if (key === 'nps') expect(whereRange(SURVEY, key, scores[0]!, scores.at(-1)! + 1)).toBe(where);
});

test('the menus offer the points of every version’s scale', () => {
  expect(questionsOf([SECOND, FIRST]).get('score')!.range).toEqual([1, 7]);
});
