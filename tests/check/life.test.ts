/** What a definition's tests, the review of an edit and the samples make of places and screening. */
import { describe, expect, test } from 'vitest';
import { changesSince } from '../../src/check/changes.ts';
import { harmOf } from '../../src/check/harm.ts';
import { runTests } from '../../src/check/run-tests.ts';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { differences } from '../../src/publishing/differences.ts';
import { harmInWords } from '../../src/publishing/harm-words.ts';

const WORKSHOP = `name: Workshop
limit: 30
seats: 1 + count(guests)
waitlist: true
editable: true
receipt:
  - { when: outcome() == 'waiting', to: email, text: 'You wait, {{ email }}.' }
  - { to: email, subject: Your place, text: See you. }
thanks:
  - { when: slot == 'am', text: Good morning }
  - { when: outcome() != 'complete', text: 'It is {{ outcome() }}.' }
fields:
  - { key: email, type: email, label: Email, unique: true }
  - { key: slot, type: select, label: When?, options: [{ value: am, label: Morning, capacity: 2 }, pm] }
  - { key: guests, type: repeat, label: Guests, fields: [{ key: name, type: text, label: Name }] }
`;

const STUDY = `name: Study
screenOut: [{ when: age < 18, redirect: 'https://panel.example/?s={{ outcome() }}&p={{ pid }}' }]
quotas:
  - { key: young, when: age < 30, limit: 10 }
  - { key: drivers, when: car, limit: 10 }
thanks: { redirect: 'https://panel.example/?s={{ outcome() }}' }
pages:
  - fields:
      - { key: pid, type: hidden }
      - { key: arm, type: assign, options: [a, b] }
      - { key: age, type: number, label: Age, required: true }
  - fields:
      - { key: car, type: boolean, label: Car, required: true }
      - { key: why, type: text, label: Why?, when: arm == 'b' }
`;

const NO_WAITING = WORKSHOP.replace('waitlist: true\n', '').replace(/.*You wait.*\n/, '');
const ONE = 'email: a@example.com';

function read(text: string) {
  const reading = readDefinition(text, 'a.yaml');
  expect(reading.diagnostics).toEqual([]);
  return reading;
}

const misses = (form: string, keys: string) =>
  runTests(read(`${form}tests: [{ ${keys} }]`)).map(({ message }) =>
    message.replace('the test 1 fails: ', ''),
  );

describe('a definition’s tests', () => {
  test.each([
    [
      WORKSHOP,
      `answers: { ${ONE}, slot: am }, outcome: complete, seats: 1, ending: morning, receipt: Your place`,
    ],
    [
      WORKSHOP,
      `answers: { ${ONE}, slot: am }, full: { options: { slot: am } }, ending: It is waiting, receipt: 'wait, a@'`,
    ],
    [WORKSHOP, 'answers: { slot: am, guests: [{ name: B }, { name: C }] }, seats: 3, outcome: waiting'],
    [WORKSHOP, 'answers: { guests: [{ name: B }] }, placesLeft: 1, outcome: waiting, receipt: false'],
    [WORKSHOP, `answers: { ${ONE} }, cancelled: true, ending: It is cancelled, receipt: true`],
    [WORKSHOP, `answers: { ${ONE} }, taken: { email: A@Example.com }, errors: { email: unique }`],
    [NO_WAITING, 'answers: { slot: am }, full: { options: { slot: am } }, errors: { slot: capacity }'],
    [NO_WAITING, 'answers: {}, full: { limit: true }, outcome: refused'],
    [STUDY, "answers: { pid: 7, age: 12 }, outcome: screened, hidden: [car], ending: 's=screened&p=7'"],
    [STUDY, 'answers: { age: 20 }, full: { quotas: [young] }, outcome: over_quota, ending: s=over_quota'],
    [STUDY, 'answers: { age: 20, car: true }, quotas: [young, drivers], ending: s=complete'],
    [STUDY, 'answers: { age: 40, arm: b }, shown: [why], quotas: []'],
  ])('pass: case %#', (form, keys) => {
    expect(misses(form, keys)).toEqual([]);
  });

  test.each([
    [WORKSHOP, 'answers: {}, full: { limit: true }, outcome: complete', 'the response is `waiting`'],
    [WORKSHOP, 'answers: { guests: [{ name: B }] }, seats: 1', 'it asks for 2 places'],
    [WORKSHOP, 'answers: {}, receipt: true', 'no receipt is sent'],
    [WORKSHOP, `answers: { ${ONE} }, receipt: You wait`, 'the receipt reads `Your place See you.`'],
    [WORKSHOP, 'answers: {}, full: { options: { slot: pm } }', '`slot` has no option `pm` with a `capacity`'],
    [WORKSHOP, 'answers: {}, taken: { slot: am }', '`slot` is not a `unique` field'],
    [
      NO_WAITING,
      'answers: {}, full: { limit: true }, ending: Thanks',
      'it is refused, as the form has too few places left',
    ],
    [STUDY, 'answers: { age: 20 }, full: { quotas: [old] }', 'there is no quota `old`'],
    [STUDY, 'answers: { age: 20 }, quotas: []', 'it also matches `young`'],
    [STUDY, 'answers: { age: 40, car: true, arm: c }', 'there are errors for `arm`'],
  ])('fail: case %#', (form, keys, miss) => {
    expect(misses(form, keys)).toEqual([miss]);
  });
});

describe('an edit', () => {
  test.each([
    ['the places of the option `am` of `slot` went down from 2 to 1', WORKSHOP, 'capacity: 2', 'capacity: 1'],
    ['the places of the form went down from 30 to 20', WORKSHOP, '30', '20'],
    ['people who wait move up', WORKSHOP, 'capacity: 2', 'capacity: 3'],
    ['`guests.name` now takes each answer only once', WORKSHOP, 'label: Name', 'label: Name, unique: true'],
    ['earlier responses are counted again', WORKSHOP, '1 + count', '2 + count'],
    ['can no longer change or cancel', WORKSHOP, 'editable: true', ''],
    ['the screen-outs changed', STUDY, 'age < 18', 'age < 21'],
    ['the quota `young` has another condition', STUDY, 'age < 30', 'age < 35'],
    ['the quota `young` went down from 10 to 5', STUDY, 'limit: 10', 'limit: 5'],
    ['the option `c` of `arm` is a new condition', STUDY, '[a, b]', '[a, b, c]'],
  ])('is a warning where %s', (words, form, from, to) => {
    const found = changesSince(read(form).definition!, read(form.replace(from, to)));
    expect(found).toMatchObject([{ severity: 'warning', message: expect.stringContaining(words) }]);
  });

  test('is held against the live places, and told with the question’s words', () => {
    const [first, live, next] = [9, 2, 1].map((places) =>
      read(WORKSHOP.replace('capacity: 2', `capacity: ${places}`)),
    );
    const harm = harmOf(next!, { versions: [first!.definition!], live: live!.definition });
    expect(harmInWords(harm, [next!.definition])).toEqual([
      expect.stringMatching(/^“When\?” – .* from 2 to 1\./),
    ]);
  });

  test('is listed in the builder’s words', () => {
    const said = (before: string, after: string) =>
      differences(read(before).definition, read(after).definition!, describeFormat()).flatMap(({ details }) =>
        details.map(({ name, before, after }) => `${name}: ${before} > ${after}`),
      );
    expect(
      said(
        NO_WAITING.replace(', unique: true', ''),
        `${WORKSHOP.replace('capacity: 2', 'capacity: 1')}replyTo: email`,
      ),
    ).toEqual([
      'Waiting list:  > Yes',
      'Receipt:  > When the response is “waiting”: To “Email”\nYou wait, {{ email }}.',
      'Your replies go to:  > “Email”',
      'Each answer only once:  > Yes',
      'Options: Morning\n2 places > Morning\n1 place',
    ]);
    expect(said(STUDY, STUDY.replace('limit: 10', 'limit: 5').replace('age < 18', 'age <= 18'))).toEqual([
      expect.stringMatching(/^Screen-outs: .* > When “Age” is at most 18: Go to https:/),
      expect.stringMatching(/^Quotas: [^]* > young: at most 5 where “Age” < 30/),
    ]);
  });
});
