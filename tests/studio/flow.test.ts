import { load } from 'cheerio';
import { h } from 'hastscript';
import { expect, test } from 'vitest';
import { localise } from '../../src/i18n/localise.ts';
import { stringify } from '../../src/markup/stringify.ts';
import { decidingPages } from '../../src/studio/flow/deciding-pages.ts';
import { endingsFor } from '../../src/studio/flow/endings.ts';
import { placesStep } from '../../src/studio/flow/exits.ts';
import { question } from '../../src/studio/flow/questions.ts';
import { define } from '../parity/app.ts';

const PAGES = `pages:
  - fields: [{ key: a, type: number, label: A }]
  - fields: [{ key: b, type: number, label: B }]
  - fields:
      - { key: c, type: number, label: C }
      - { key: pid, type: hidden }
      - { key: arm, type: assign, options: [x, y] }
      - { key: sum, type: calculated, value: a + b }
`;

const localised = (text: string) => localise(define('flow', text));

test.each([
  ['b > 1', [1]],
  ['a > 1 and c > 1', [2]],
  ['a > 1 or c > 1', [0, 2]],
  ['not (a > 1 and c > 1)', [0, 2]],
  ['b > 1 and (a > 1 or c > 1)', [1, 2]],
  ["not answered(pid) or arm == 'x'", [0]],
  ['sum > 9', [1]],
  ['false and a > 1', []],
])('%s ends the form after the pages %j', (rule, pages) => {
  const { form } = localised(`screenOut: [{ when: "${rule}" }]\n${PAGES}`);
  expect(decidingPages(form)(form.screenOut![0]!.when!)).toEqual(pages);
});

test('each outcome has the endings that it can get', () => {
  const { thanks } = localised(`limit: 5
waitlist: true
quotas: [{ key: q, when: a > 1, limit: 1 }]
thanks:
  - { when: "outcome() == 'over_quota'", text: Full }
  - { when: "outcome() == 'waiting' and a < 0", text: Soon }
  - { when: b > 1, text: Many }
  - text: Done
${PAGES}`).form;
  const texts = (outcome) => endingsFor(outcome, thanks, 'Built in').map(({ text }) => text);
  expect(texts('complete')).toEqual(['Many', 'Done']);
  expect(texts('over_quota')).toEqual(['Full']);
  expect(texts('waiting')).toEqual(['Soon', 'Built in']);
});

test('questions say what is assigned, shuffled and limited, and a note gives its text', () => {
  const signUp = localised(`limit: 30
waitlist: true
fields:
  - { key: arm, type: assign, options: [x, y] }
  - { type: note, when: arm == 'x', text: You save. }
  - { key: slot, type: select, label: When, shuffle: true, options: [{ value: am, label: Early, capacity: 12 }, pm] }`);
  const $ = load(stringify([h('ul', ...signUp.form.pages[0]!.fields.map(question), placesStep(signUp))]));
  expect(
    $('body > ul > li')
      .toArray()
      .map((item) => $(item).text()),
  ).toEqual([
    'arm (each person is assigned one of: x, y)',
    "If arm == 'x'“You save.”",
    'When (options in random order)Early: 12 places',
    expect.stringMatching(/30 places in all.*If it does not fit.*waiting list/),
  ]);
});
