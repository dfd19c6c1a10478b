/** A form's script leaves out whatever its definition cannot reach. What is left must judge as the server does. */
import { expect, test } from 'vitest';
import { needsOf } from '../../src/bundle/island-entry.ts';
import type { Definition } from '../../src/engine/form.ts';
import type { Input } from '../../src/engine/input.ts';
import { judge } from '../../src/engine/judge.ts';
import * as flags from '../../src/engine/uses.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import type { FormElement } from '../../src/island/live-form.ts';
import { define } from './app.ts';
import { diceOf, generateAnswers, generateForm } from './generate.ts';
import { serve } from './serve.ts';

/** The keys of a form's only question, what is sent to it, and more of the form. So each has nearly every flag off. */
const ALONE: [keys: string, sent: unknown[], more?: string][] = [
  [String.raw`text, pattern: '\d{3}-\d{4}'`, ['１２３－４５６７', '123']],
  ['text, maxLength: 1', ['ab', '１'], 'drafts: false'],
  ['text, locked: true, default: x', ['y', 'x']],
  ['hidden, default: x', ['y']],
  ['tel', ['０９０ー１２３４ー５６７８', '＋８１ 90\uFE0D', 'none'], 'review: true'],
  ['email', ['ann..lee@example.org', 'ann.@example.org', 'ann@-.-', 'mailto:ann@example.org\u200B']],
  ['url', ['ｅｘａｍｐｌｅ.org', 'no where'], 'layout: one-at-a-time'],
  ['date, min: 1900-01-01', ['0085-03-01', '1800-03-01', '２０２７/3/1']],
  ['number, step: 1, max: 600', ['20 min', '1.5', 601, '12']],
  ['number', ['٢,٥', 'x'], 'locales: [ar]'],
  ['number, min: 1, format: { currency: EUR }', ['€12.30', 0.5, '$3']],
  ['number', [20, 21], 'checks: [{ assert: q - 19.99 == 0.01, message: Not a cent over }]'],
  ['scale, display: slider, min: 0, max: 1000, step: 100', [300, 350]],
  ['scale, display: stars, required: true', [3, 6]],
  ['multiselect, options: [a, { value: b, exclusive: true }]', [['a'], ['a', 'b'], ['c']]],
  ['select, options: [a, b], other: true', ['other', 'c']],
  ['ranking, options: [a, b]', [['b', 'a'], ['a', 'a'], ['a']]],
  [
    'matrix, display: grid, required: true, rows: [x, y], columns: [a, b]',
    [{ x: 'a', y: 'b' }, { x: 'a' }, { x: 'c' }, { z: 'a' }],
  ],
  ['location', ['51.5, -0.12', { lat: 91, lng: 0 }, { lat: 1, lng: 2, more: 3 }]],
  ['location', ['51.5, -0.12', '1, 2'], 'checks: [{ assert: q.lat > 50, message: Too far south }]'],
  ['signature', [{ name: 'Ann' }, { name: 5 }]],
];

const TWO_LANGUAGES = `locales: [en, de]
fields:
  - { key: q, type: number, label: Q }
  - { key: why, type: text, label: Why, required: q > 1 }`;

type Case = [form: Definition, inputs: Input[]];

const cases: Case[] = [
  ...ALONE.map(([keys, sent, more = ''], place): Case => [
    define(`alone${place}`, `${more}\nfields: [{ key: q, label: Q, type: ${keys} }]`),
    [{}, ...sent.map((q) => ({ q }))],
  ]),
  [define('languages', TWO_LANGUAGES), [{ q: '1,234' }, { q: 1 }]],
  ...Array.from({ length: 10 }, (_, seed): Case => {
    const dice = diceOf(`bundled ${seed}`);
    const form = generateForm(dice, `form${seed}`);
    return [form, dice.times(8, 8, () => generateAnswers(dice, form))];
  }),
];

/** Runs in the page. Gives the verdict on the input, and the answers of the controls once they hold the accepted ones. */
function judgeAndFill([input, accepted]: [Input, Input | undefined]) {
  const live = document.querySelector<FormElement>('[data-askwell]')!.askwell!;
  const { answers, faults } = live.judge(input);
  if (accepted) live.fill(accepted);
  return { answers, faults, filled: accepted && live.verdict.answers };
}

test('the forms have each flag on, and off', () => {
  const uses = cases.map(([form]) => needsOf(form).uses);
  // No page has the server's hooks. A cascade needs a server, which tests/lists/ gives it.
  const tried = Object.keys(flags).filter((flag) => flag !== 'SERVER_HOOKS' && flag !== 'CASCADES');
  for (const flag of tried as (keyof typeof flags)[])
    expect(new Set(uses.map((each) => each[flag])), flag).toEqual(new Set([true, false]));
});

test('a form’s own script gives the server’s answers and errors', async () => {
  const { page, errors } = await serve(cases.map(([form]) => form));
  for (const [form, inputs] of cases) {
    await page.goto(`http://localhost/f/${form.handle}`);
    for (const input of inputs) {
      const { answers, faults } = judge(SERVER_ENGINE, localise(form), input);
      const filled = faults.length === 0 ? answers : undefined;
      const onPage = await page.evaluate(judgeAndFill, [input, filled] as [Input, Input | undefined]);
      expect.soft(onPage, `${form.handle}: ${JSON.stringify(input)}`).toEqual({ answers, faults, filled });
    }
  }
  expect(errors).toEqual([]);
});
