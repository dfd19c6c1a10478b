import { expect, test } from 'vitest';
import { runTests } from '../../src/check/run-tests.ts';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { applyEdits, readDocument, type Edit } from '../../src/editing/document/index.ts';
import { renameQuota } from '../../src/studio/builder/life/quota-edits.ts';
import { outlineOf, viewAt } from '../../src/studio/builder/logic/outline.ts';
import { planDelete, renameField, renameOption } from '../../src/studio/builder/logic/references/index.ts';
import { readRules } from '../../src/studio/builder/logic/rules/rules.ts';
import { textsOf } from '../../src/studio/builder/translations/texts.ts';

const TEXT = `name: Day out
fields:
  - { key: email, type: email, label: Email, unique: true }
  - { key: slot, type: select, label: When, options: [{ value: am, capacity: 2 }, pm] }
  - { key: age, type: number, label: Age }
  - { key: extra, type: number, label: Guests }
seats: sum(1, extra)
waitlist: true
replyTo: email
receipt: { to: email, subject: Hello, text: 'At {{ slot }}' }
screenOut: [{ when: age < 18, text: 'Not at {{ age }}' }]
quotas: [{ key: late, when: slot == 'pm', limit: 5 }]
thanks:
  - { when: outcome() == 'waiting', text: Wait }
  - { when: outcome() == 'over_quota', text: Full }
  - text: Bye
tests:
  - { answers: { slot: am }, full: { options: { slot: am } }, outcome: waiting }
  - { answers: { slot: pm }, full: { quotas: [late] }, quotas: [late], ending: Full }
  - { answers: { email: a@example.com }, taken: { email: a@example.com }, errors: [email] }
  - { answers: { age: 3 }, outcome: screened, receipt: false }
  - { answers: { extra: 2 }, seats: 3 }
`;

const format = describeFormat();
const form = readDocument({ file: 'a.yaml', text: TEXT }).value!;

function sound(edits: Edit[]) {
  const text = applyEdits({ file: 'a.yaml', text: TEXT }, edits);
  const reading = readDefinition(text, 'a.yaml');
  expect([...reading.diagnostics, ...runTests(reading)]).toEqual([]);
  return text;
}

test.each(['email', 'slot', 'age', 'extra'])('all that names %s follows when it is renamed', (key) => {
  const index = ['email', 'slot', 'age', 'extra'].indexOf(key);
  const text = sound(renameField(form, format, ['fields', index], 'renamed'));
  expect(text).toBe(TEXT.replace(new RegExp(`(?<!type: )\\b${key}\\b`, 'g'), 'renamed'));
});

test('rules and tests follow an option or a quota that is renamed', () => {
  expect(sound(renameOption(form, format, ['fields', 1, 'options', 0], 'early'))).toContain(
    'options: { slot: early }',
  );
  expect(sound(renameOption(form, format, ['fields', 1, 'options', 1], 'noon'))).toContain("slot == 'noon'");
  expect(sound(renameQuota(form, 0, 'later'))).toBe(TEXT.replaceAll('late', 'later'));
});

test.each([
  [
    ['fields', 0],
    [
      'The address of the receipt: removes the receipt',
      'The address that your replies go to: sends your replies to nobody',
    ],
  ],
  [['fields', 2], ['The rule of screen-out 1: removes the screen-out']],
  [['fields', 3], ['The places that one response takes: lets each response take one place']],
  [
    ['fields', 1, 'options', 1],
    ['The rule of the quota “late”: removes the quota', 'The condition of ending 2: removes the ending'],
  ],
  [
    ['fields', 1, 'options', 0],
    [
      'The waiting list: turns it off',
      'The places that one response takes: removes that setting',
      'The condition of ending 1: removes the ending',
    ],
  ],
])('deleting %j says what goes with it, and leaves a sound form', (path, said) => {
  const { breakages, mended } = planDelete(form, format, path);
  expect(breakages.map(({ words, remedy }) => `${words}: ${remedy}`)).toEqual(said);
  sound(mended);
});

test('the menus offer the outcome only where it is known', () => {
  const outline = outlineOf(form, format);
  const rowsAt = (key: string) =>
    readRules("outcome() != 'waiting'", { outline, view: viewAt(outline, [key, 0, 'when']) })?.rows;
  for (const key of ['thanks', 'receipt'])
    expect(rowsAt(key)).toMatchObject([{ comparison: 'is not', values: ['waiting'] }]);
  expect(rowsAt('quotas')).toBeUndefined();
});

test('the translations list the receipt and the screen-outs', () => {
  expect(textsOf(form, format).map(({ caption }) => caption)).toEqual(
    expect.arrayContaining(['Screen-out 1: Message', 'Receipt: Subject', 'Receipt: Message']),
  );
});
