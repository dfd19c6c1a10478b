import { expect, test } from 'vitest';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { applyEdits, readDocument } from '../../src/editing/document/index.ts';
import { outlineOf } from '../../src/studio/builder/logic/outline.ts';
import { COMPARISONS } from '../../src/studio/builder/logic/rules/comparisons.ts';
import { inWords } from '../../src/studio/builder/logic/rules/in-words.ts';
import * as rules from '../../src/studio/builder/logic/rules/rules.ts';
import { subjectsAt, type Subject } from '../../src/studio/builder/logic/rules/subjects.ts';
import { diceOf, type Dice } from '../parity/generate.ts';

const source = {
  file: 'a.yaml',
  text: `name: All kinds
timezone: UTC
fields:
  - { key: role, type: select, label: Role, other: true, options: [{ value: staff, label: Staff }, "it's", 01, 'a\\b', "x and y", "v"] }
  - { key: diet, type: multiselect, label: Diet, options: [vegan, halal, 1.10] }
  - { key: ranks, type: ranking, label: Ranks, options: [a, b] }
  - { key: rating, type: matrix, label: Rating, rows: [food, the view, 1, in], columns: [1, 2] }
  - { key: x, type: number, label: Age }
  - { key: größe, type: number, label: Height }
  - { key: score, type: nps, label: Score }
  - { key: mood, type: scale, label: Mood, min: -2, max: 2, minLabel: Low }
  - { key: v, type: text, label: Name }
  - { key: mail, type: email, label: Mail }
  - { key: source, type: hidden }
  - { key: no, type: boolean, label: Coming }
  - { key: agree, type: consent, label: Agree }
  - { key: born, type: date, label: Born }
  - { key: leave, type: date, label: Leave }
  - { key: at, type: time, label: At }
  - { key: slot, type: datetime, label: Slot }
  - { key: place, type: location, label: Place }
  - { key: cv, type: file, label: CV }
  - { key: photos, type: file, label: Photos, multiple: true }
  - { key: guests, type: repeat, label: Guests, fields: [{ key: inner, type: text, label: Inner }] }
  - { key: total, type: calculated, value: x * 2 }
  - { key: band, type: calculated, value: "if(x > 17, 'adult', 'child')" }
  - { key: adult, type: calculated, value: x > 17 }
  - { key: aside, type: note, text: Hello }
checks: [{ assert: true, message: Wrong, field: role }]
`,
};

const outline = outlineOf(readDocument(source).value!, describeFormat());
const scope = { outline, view: outline.end };
const subjects = subjectsAt(scope.view, outline);

const TYPED: Partial<Record<Subject['kind'], string[]>> = {
  date: ['2027-03-01'],
  time: ['18:30'],
  datetime: ['2027-03-01T18:30'],
};

function randomRow(
  dice: Dice,
  subject: Subject,
  comparison = dice.pick(COMPARISONS[subject.kind]),
): rules.Row {
  const row = { subject: subject.code, comparison: comparison.words, values: [] };
  if (comparison.operand === 'none') return row;
  if (comparison.operand === 'count') return { ...row, values: [String(dice.below(30))] };
  const others = subjects
    .filter((other) => rules.canCompare(subject, comparison, other))
    .map(({ code }) => code);
  if (subject.kind === 'date') others.push(rules.TODAY);
  if (others.length > 0 && dice.percent(30)) return { ...row, against: dice.pick(others) };
  const offered =
    rules.choicesFor(subject, comparison)?.map(({ value }) => value) ??
    TYPED[subject.kind] ??
    (rules.takesNumber(subject, comparison)
      ? ['0', '-3', '2.50', '007']
      : ['Tea', 'it\'s "so"', 'a\\', 'x or v', '{{ x }}', '$&', '5']);
  const some = offered.filter(() => dice.percent(50));
  return { ...row, values: comparison.operand === 'some' && some.length > 0 ? some : [dice.pick(offered)] };
}

function expectRoundTrip(made: rules.Rules) {
  const text = rules.writeRules(made, scope);
  const read = rules.readRules(text, scope);
  expect(read && { ...read, rows: read.rows.map(({ source: _source, ...row }) => row) }, text).toEqual(made);
  const written = applyEdits(source, [{ op: 'set', path: ['checks', 0, 'assert'], value: text }]);
  expect(readDefinition(written, source.file).diagnostics, text).toEqual([]);
}

test('every comparison of every answer reads back as it was made, and the reader takes it', () => {
  const dice = diceOf('each comparison');
  // Only an ending or a receipt may name the outcome, and life.test.ts tries those.
  expect(new Set([...subjects.map(({ kind }) => kind), 'outcome'])).toEqual(
    new Set(Object.keys(COMPARISONS)),
  );
  for (const subject of subjects)
    for (const comparison of COMPARISONS[subject.kind])
      expectRoundTrip({ join: 'and', rows: [randomRow(dice, subject, comparison)] });
});

test('a location’s parts are offered as numbers', () => {
  const parts = subjects.filter(({ code }) => code.startsWith('place.'));
  expect(parts.map(({ code, kind }) => `${code} ${kind}`)).toEqual(
    ['lat', 'lng', 'accuracy'].map((part) => `place.${part} number`),
  );
});

test('and so do several, joined', () => {
  const dice = diceOf('several rows');
  for (let run = 0; run < 120; run++) {
    const rows = dice.times(2, 6, () => randomRow(dice, dice.pick(subjects)));
    expectRoundTrip({ join: dice.pick(['and', 'or'] as const), rows });
  }
});

test('a half-made row writes nothing', () => {
  const row = (subject: string, comparison: string, ...values: string[]) => ({ subject, comparison, values });
  const halves = [
    ...[
      row('', ''),
      row('role', 'is'),
      row('role', 'is', 'gone'),
      row('role', 'is any of'),
      row('v', 'is', ' '),
    ],
    ...[row('x', 'is', 'ten'), row('x', 'is', '1,000'), row('x', 'is', '-'), row('born', 'is', '0002-01-01')],
    ...[row('diet', 'has at least this many choices', '1.5'), row('inner', 'is answered')],
  ];
  expect(rules.writeRules({ join: 'or', rows: [...halves, row('x', 'is', '2,5')] }, scope)).toBe('x == 2.5');
});

test('a row keeps its spelling while another is changed', () => {
  const read = rules.readRules('(role=="staff")  and 18<=x and no==true', scope)!;
  const rows = read.rows.with(1, { subject: 'x', comparison: 'is less than', values: ['9'] });
  expect(rules.writeRules({ ...read, rows }, scope)).toBe('(role=="staff") and x < 9 and no==true');
});

test.each([
  'x + 1 > 2',
  'no and agree or adult',
  'no and (agree or adult)',
  "role == 'gone'",
  'later',
  'false',
  'x >',
  'guests[0].inner == v',
])('the menus leave %s as text', (text) => expect(rules.readRules(text, scope)).toBeUndefined());

test.each([
  ["role == 'staff' and x >= 18", '“Role” is “Staff” and “Age” is at least 18'],
  ["rating['the view'] != 1 or not agree", '“Rating: the view” is not “1” or “Agree” is not ticked'],
  ['count(diet) >= 2', '“Diet” has at least 2 choices'],
  ['leave >= born and born < today()', '“Leave” is on or after “Born” and “Born” is before today'],
  ['x  +\n1 > 2', 'x + 1 > 2'],
])('%s in words', (text, words) => expect(inWords(text, scope)).toBe(words));
