import { expect, test } from 'vitest';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { differences } from '../../src/publishing/differences.ts';

const ROLE =
  '  - { key: role, type: select, label: Your role, options: [Student, { value: staff, label: On the staff }] }\n';
const AGE = '  - { key: age, type: number, label: Your age }\n';
const WHY = "  - { key: why, type: text, label: Why?, when: role == 'staff' }\n";
const FORM = `name: Poll\nfields:\n${ROLE}${AGE}${WHY}`;

function said(before: string | undefined, after: string) {
  const read = (text: string) => readDefinition(text, 'poll.yaml').definition!;
  return differences(before === undefined ? undefined : read(before), read(after), describeFormat()).map(
    ({ change, title, details }) => [
      `${change} ${title}`,
      ...details.map(({ before, after }) => `${before} > ${after}`),
    ],
  );
}

test('a new form lists its questions, and the settings that it has', () => {
  expect(said(undefined, `${FORM}thanks: [{ when: age >= 18, text: Welcome }, { text: Bye }]`)).toEqual([
    ['added Poll', ' > When “Your age” is at least 18: Welcome\nBye'],
    ['added Your role'],
    ['added Your age'],
    ['added Why?'],
  ]);
});

test.each([
  ['a comment', `# Ours\n${FORM}`, []],
  [
    'a label, which a condition names',
    FORM.replace('Your role', 'Your part'),
    [['changed Your part', 'Your role > Your part']],
  ],
  [
    'a condition',
    FORM.replace("== 'staff'", "!= 'Student'"),
    [['changed Why?', '“Your role” is “On the staff” > “Your role” is not “Student”']],
  ],
  ['one move', `name: Poll\nfields:\n${ROLE}${WHY}${AGE}`, [[expect.stringMatching(/^moved /)]]],
  [
    'a removal and a grace',
    `${FORM.replace(AGE, '')}grace: 120m`,
    [['changed Poll', ' > 2 hours'], ['removed Your age']],
  ],
])('an edit of %s', (_, after, expected) => {
  expect(said(FORM, after)).toEqual(expected);
});

test('a list shows only the entries that changed, and all of them where their order did', () => {
  const quotas = (...limits: number[]) =>
    `${FORM}quotas: [${limits.map((limit, age) => `{ key: q${age}, when: age == ${age}, limit: ${limit} }`)}]`;
  const words = (age: number, limit: number) => `q${age}: at most ${limit} where “Your age” is ${age}`;
  expect(said(quotas(2, 40, 40, 40), quotas(5, 40, 20, 40, 1))).toEqual([
    [
      'changed Poll',
      `${words(0, 2)} > ${words(0, 5)}`,
      `${words(2, 40)} > ${words(2, 20)}`,
      ` > ${words(4, 1)}`,
    ],
  ]);
  expect(said(quotas(2, 40), quotas(2))).toEqual([['changed Poll', `${words(1, 40)} > `]]);

  const endings = (...ages: number[]) =>
    `${FORM}thanks: [${ages.map((age) => `{ when: age == ${age}, text: Hi }`)}]`;
  const [one, two] = [1, 2].map((age) => `When “Your age” is ${age}: Hi`);
  expect(said(endings(1, 2), endings(2, 1))).toEqual([['changed Poll', `${one}\n${two} > ${two}\n${one}`]]);
});
