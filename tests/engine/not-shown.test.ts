import { expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { judge } from '../../src/engine/judge.ts';
import { recordNotShown } from '../../src/engine/not-shown.ts';
import { judgeOlderRow, recall } from '../../src/engine/recall.ts';
import { own } from '../../src/engine/submission.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { answersFor, soundForm } from '../fuzz/forms.ts';
import { diceOf } from '../parity/generate.ts';

const submittedAt = '2030-03-27T12:00:00.000Z';

const PARTY = localise(
  readDefinition(
    `name: Party
pages:
  - fields:
      - { key: coming, type: boolean, label: Coming }
      - key: guests
        type: repeat
        label: Guests
        min: 1
        fields:
          - { key: age, type: number, label: Age }
          - { key: seat, type: boolean, label: High chair, when: age < 4 }
      - key: travel
        type: group
        label: Travel
        when: coming
        fields: [{ key: from, type: text, label: From }]
  - when: coming
    fields:
      - { key: diet, type: text, label: Diet }
      - { key: song, type: text, label: Song }
`,
    'party.yaml',
  ).definition,
);

const verdictOn = (localised, input) => judge(SERVER_ENGINE, localised, input, Date.parse(submittedAt));
const slotsOf = ({ slots }) => [...slots.values()].map(({ path, shown, value }) => ({ path, shown, value }));

test.each([
  ['nothing, when all was shown', { coming: true, guests: [{ age: 2 }] }, ''],
  ['a group or a page for all that it holds', { guests: [{ age: 2 }] }, 'travel #1'],
  [
    'an instance by its stored number',
    { coming: true, guests: [{}, { age: 2 }, {}, { age: 30 }] },
    'guests[1].seat',
  ],
  ['the blank instance of a repeat with no answer', { coming: true, guests: [{}, {}] }, 'guests[0].seat'],
])('the record names %s', (_, input, record) => {
  expect(recordNotShown(verdictOn(PARTY, input))).toBe(record);
});

test('the record is believed, whatever the conditions say', () => {
  const { slots } = recall(SERVER_ENGINE, PARTY, {
    answers: { coming: true },
    submittedAt,
    notShown: 'travel',
  });
  const hidden = slotsOf({ slots }).filter(({ shown }) => !shown);
  expect(hidden.map(({ path }) => path)).toEqual(['travel', 'from']);
});

/** Puts blank instances among those of each repeat, as someone does who adds one and leaves it. */
function withBlanks(dice, input) {
  const padded = (answer) =>
    Array.isArray(answer) && typeof answer[0] === 'object'
      ? answer.flatMap((instance) => [...(dice.percent(40) ? [{}] : []), withBlanks(dice, instance)])
      : answer;
  return Object.fromEntries(Object.entries(input).map(([key, answer]) => [key, padded(answer)]));
}

test('an older row gets the record that it would have been stored with, and the same slots', () => {
  const seen = { nothing: 0, field: 0, instance: 0, page: 0, renumbered: 0 };
  for (let seed = 0; seed < 200; seed++) {
    const dice = diceOf(`not shown ${seed}`);
    const { definition } = soundForm(dice);
    const localised = localise(definition);
    for (let turn = 0; turn < 10; turn++) {
      const verdict = verdictOn(localised, withBlanks(dice, answersFor(dice, definition)));
      if (verdict.faults.length > 0) continue;
      const notShown = recordNotShown(verdict);
      const row = { answers: JSON.parse(JSON.stringify(verdict.answers)), submittedAt };
      expect(judgeOlderRow(SERVER_ENGINE, localised, row), `seed ${seed}`).toBe(notShown);
      // A blank instance is not stored, and nor is what was calculated in it.
      const judged = verdictOn(localised, row.answers);
      for (const slot of judged.slots.values()) slot.value = own(slot.scope.input, slot.field.key);
      expect(slotsOf(recall(SERVER_ENGINE, localised, { ...row, notShown })), `seed ${seed}`).toEqual(
        slotsOf(judged),
      );
      seen[notShown ? 'field' : 'nothing']++;
      if (notShown.includes('[')) seen.instance++;
      if (notShown.includes('#')) seen.page++;
      if (notShown !== recordNotShown(verdict, (repeat) => repeat.instances)) seen.renumbered++;
    }
  }
  for (const [kind, count] of Object.entries(seen)) expect(count, kind).toBeGreaterThan(10);
});
