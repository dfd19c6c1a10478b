/** The page's own parsers, in Chromium: the link's query, and the paths and values of an agent's calls. */
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { press, thanked } from '../browser/person.ts';
import { useStage } from '../browser/stage.ts';
import { diceOf } from '../parity/generate.ts';
import { agent } from '../support/agent.ts';
import { buildSite } from '../support/site.ts';
import { oddPath } from './targets/bodies.ts';
import { oddName, oddValue, split } from './words.ts';

const FORM = `name: Names
agents: full
fields:
  - { key: constructor, type: text, label: Builder, required: true }
  - { key: toString, type: multiselect, label: Tools, options: [__proto__, valueOf] }
  - { key: length, type: matrix, label: Sizes, rows: [constructor, size], columns: [Short, Long] }
  - { key: valueOf, type: ranking, label: Order, options: [__proto__, constructor] }
  - { key: hasOwnProperty, type: text, label: Unanswered, when: answered(constructor) }
  - key: then
    type: repeat
    label: Parts
    max: 2
    fields: [{ key: toJSON, type: number, label: Weight }, { key: constructor, type: text, label: Maker }]
`;
const PATHS = split(
  'constructor toString length length.size valueOf then then[0].toJSON then[1].constructor',
);

const stage = useStage({ webmcp: 'flag' }, () =>
  buildSite({ name: 'names', files: { 'public/favicon.ico': '', 'content/surveys/constructor.yaml': FORM } }),
);

const builtIns = (page: Page) =>
  page.evaluate(() =>
    [Object, Object.prototype, Array.prototype, String.prototype, Function.prototype, {}.toString].map(
      (shared) => Object.getOwnPropertyNames(shared),
    ),
  );

test('after odd links and calls, the page still stores just what was entered', async () => {
  const dice = diceOf('page');
  const path = () => (dice.percent(15) ? oddName(dice) : oddPath(dice, dice.pick(PATHS)));
  const before = await builtIns(await stage.visit('about:blank'));
  const link = new URLSearchParams(dice.times(30, 30, () => [path(), oddName(dice)]));
  const page = await stage.visit(`/f/constructor?${link}`);
  const assistant = await agent(page);
  await assistant.tool('describe_form');

  const outcomes = new Set<boolean>();
  for (let made = 0; made < 150; made++) {
    const write = () => ({ field: path(), value: oddValue(dice) });
    const [tool, input] = dice.pick<[string, object]>([
      ['set_field_value', write()],
      ['get_field_value', { field: path() }],
      ['apply_prefill', { values: dice.times(1, 3, write) }],
    ]);
    const result = await assistant.call(
      tool,
      JSON.parse(JSON.stringify(input, (_, value) => value?.toWellFormed?.() ?? value)),
    );
    // A slip of the code reaches the agent as the engine's own message.
    expect(JSON.stringify(result), JSON.stringify(input)).not.toMatch(
      /native code|is not a function|not iterable|Cannot (read|set|convert|create)/,
    );
    outcomes.add(!result.error && !result.errors?.length);
  }
  expect(outcomes.size).toBe(2);
  expect(await builtIns(page)).toEqual(before);

  const answers = {
    constructor: 'Ann',
    toString: ['__proto__'],
    length: { constructor: 'Long', size: 'Short' },
    valueOf: ['constructor', '__proto__'],
    then: [{ toJSON: 2 }],
  };
  const cleared = Object.entries({ hasOwnProperty: null, then: [] });
  for (const [field, value] of [['constructor', 'Bo'], ...cleared, ...Object.entries(answers)])
    await assistant.call('set_field_value', { field, value });
  await page.reload();
  await expect.poll(() => page.getByLabel('Builder').inputValue()).toBe('Ann');
  await press(page);
  await thanked(page);
  const stored = await stage.server.submissions('constructor');
  expect(stored.map((submission) => JSON.stringify(submission.answers))).toEqual([JSON.stringify(answers)]);
});
