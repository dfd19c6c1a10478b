import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Input } from '../../src/engine/input.ts';
import { judge } from '../../src/engine/judge.ts';
import { recordNotShown } from '../../src/engine/not-shown.ts';
import { recall } from '../../src/engine/recall.ts';
import { screenedAt, screenOutOf } from '../../src/engine/screening.ts';
import { applies } from '../../src/engine/verdict.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { define } from '../parity/app.ts';

const PAGES = `review: true
pages:
  - fields: [{ key: a, type: number, label: A, required: true }]
  - when: a != 9
    fields: [{ key: b, type: number, label: B }]
  - fields:
      - { key: c, type: number, label: C }
      - { key: follow, type: number, label: Follow-up, when: c == 1 }
      - { key: pid, type: hidden }
      - { key: twice, type: calculated, value: a * 2 }
      - { key: total, type: calculated, value: 'sum(a, c)' }
      - { key: list, type: repeat, label: List, fields: [{ key: item, type: number, label: Item }] }
`;

function formWith(...rules: string[]) {
  const screenOut = rules.map((when, index) => ({ when, text: `Rule ${index}` }));
  const localised = localise(define('test', `screenOut: ${JSON.stringify(screenOut)}\n${PAGES}`));
  const verdictOf = (input: Input) => judge(SERVER_ENGINE, localised, input);
  const end = (input: Input, step?: number) => screenedAt(verdictOf(input), localised.form.screenOut, step);
  return { localised, verdictOf, end };
}

test.each([
  ['a == 1', { a: 1, c: 5 }, 0],
  ['not answered(b)', { a: 1 }, 1],
  ['c != 1', { a: 1 }, 2],
  ['count(list) == 0', { a: 1 }, 2],
  ['not answered(follow)', { a: 1 }, 2],
  ['total == 1', { a: 1 }, 2],
  ['a == 1 and c != 1', { a: 1 }, 2],
  ['a == 1 or c == 1', { a: 1 }, 0],
  ['not (a == 2 and c == 1)', { a: 1 }, 0],
  ['if(a == 1, a, c) == 1', { a: 1 }, 0],
  ['twice == 2', { a: 1 }, 0],
  ['not answered(pid)', { a: 1 }, 0],
  ['not answered(b)', { a: 9, b: 1 }, 0],
  ['c != 1', { a: 1, c: 1 }, undefined],
  ['not answered(pid)', {}, undefined],
  ['c == 2', { a: 1, b: 'many', c: 2 }, undefined],
])('%s with %j ends after the step %s', (when, input, step) => {
  const { end } = formWith(when);
  expect(end(input)?.step).toBe(step);
  if (step) expect(end(input, step - 1)).toBeUndefined();
});

test('later answers are dropped and recorded as not shown, but not what the link or a formula gives', () => {
  const { verdict } = formWith('a == 1').end({ a: 1, b: 2, c: 'wrong', pid: 'p7', list: [{ item: 1 }] })!;
  expect(verdict.answers).toEqual({ a: 1, pid: 'p7', twice: 2 });
  expect(verdict.faults).toEqual([]);
  expect(recordNotShown(verdict)).toBe('#1 c follow total list');
});

const RULES = [
  'c != 1',
  'not answered(b)',
  'a == 0 or follow == 1',
  'total > 3',
  'b == 2 and twice < 4',
  'a == 3',
];
const answer = fc.option(fc.constantFrom(0, 1, 2, 3, 9), { nil: undefined });
const answers = fc.record({ a: fc.constantFrom(0, 1, 2, 3, 9), b: answer, c: answer, follow: answer });

test('an end holds whatever comes later, none is missed, and the stored row gives the same ending', async () => {
  const forms = RULES.map((_, from) => formWith(...RULES.slice(from)));
  const property = fc.property(fc.constantFrom(...forms), answers, answers, (form, given, other) => {
    const { localised, verdictOf, end } = form;
    const { screenOut = [] } = localised.form;
    const found = end(given);
    expect(!!found).toBe(screenOut.some((entry) => applies(entry, verdictOf(given))));
    if (!found) return;
    const behind = [{ a: given.a }, { a: given.a, b: given.b }, given][found.step];
    expect(end({ ...other, ...behind })).toMatchObject({ step: found.step, ending: found.ending });
    const row = { answers: found.verdict.answers, notShown: recordNotShown(found.verdict) };
    const recalled = recall(SERVER_ENGINE, localised, { ...row, submittedAt: new Date().toISOString() });
    expect(screenOutOf(recalled, screenOut)).toBe(found.ending);
    expect(screenOutOf(found.verdict, screenOut)).toBe(found.ending);
  });
  await fc.assert(property, { seed: 14, numRuns: 400 });
});
