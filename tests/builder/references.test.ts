import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runTests } from '../../src/check/run-tests.ts';
import { filesBeside } from '../../src/definition/files-on-disk.ts';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { applyEdits, readDocument, type Edit, type Path } from '../../src/editing/document/index.ts';
import { outlineOf } from '../../src/studio/builder/logic/outline.ts';
import * as references from '../../src/studio/builder/logic/references/index.ts';

const format = describeFormat();

const TEXT = `name: Trip
locales: [en, de]
pages:
  - key: you
    fields:
      - key: role # asked by sales
        type: select
        label: { en: Your role, de: Rolle }
        options: [student, staff, guest]
        other: true
        default: staff
      - { key: rating, type: matrix, label: { en: Rate, de: Noten }, rows: [food, view], columns: [bad, good] }
      - { key: name, type: text, label: { en: Name, de: Name } }
  - title: { en: "More, {{role}}", de: "Mehr, {{ role }}" }
    when: answered(name)  or role=="staff"
    fields:
      - key: employer
        type: text
        label: { en: "The role of {{ role_other }} and {{ rating.food }}", de: Wo? }
        when: role in ['staff', 'guest'] and name != 'role'
        required: rating.food == 'good'
      - key: guests
        type: repeat
        label: { en: Guests, de: Gäste }
        fields:
          - { key: name, type: text, label: { en: Guest, de: Gast } }
          - { key: age, type: number, label: { en: "Age of {{ name }}", de: Alter }, when: answered(name) }
        checks:
          - { assert: age < 120, message: { en: Too old, de: Zu alt }, field: age }
      - key: total
        type: calculated
        value: sum(guests.age) + guests[0].age
thanks:
  - { when: role == 'staff', redirect: "https://example.com/?r={{ role }}" }
  - text: { en: "Thanks, {{ name }}.", de: Danke. }
tests:
  - answers: { role: staff, name: A, rating: { food: good }, guests: [{ name: B, age: 4 }] }
    shown: [employer, "guests[0].age"]
    errors: { employer: required }
  - { answers: { role: student }, hidden: [employer] }
`;

const [ROLE, RATING, NAME] = [0, 1, 2].map((index) => ['pages', 0, 'fields', index]) as [Path, Path, Path];
const [EMPLOYER, GUESTS] = [0, 1].map((index) => ['pages', 1, 'fields', index]) as [Path, Path];
const AGE = [...GUESTS, 'fields', 1];

const valueOf = (text: string, file = 'a.yaml') => readDocument({ file, text }).value!;
const form = valueOf(TEXT);
const edited = (edits: Edit[], text = TEXT, file = 'a.yaml') => applyEdits({ file, text }, edits);

function faultsOf(text: string, file = 'a.yaml') {
  const reading = readDefinition(text, file, undefined, filesBeside(file));
  return [...reading.diagnostics, ...runTests(reading)]
    .filter(({ severity }) => severity === 'error')
    .map(({ message }) => message);
}

function sound(edits: Edit[]) {
  const text = edited(edits);
  expect(faultsOf(text)).toEqual([]);
  return text;
}

describe('renaming changes only the characters that name it', () => {
  test('a key', () => {
    const expected = TEXT.replace(/(?<!Your |The |')\brole(?=\b|_other)/g, 'job');
    expect(sound(references.renameField(form, format, ROLE, 'job'))).toBe(expected);
  });

  test('a member of a repeat, and not its namesake outside', () => {
    expect(sound(references.renameField(form, format, AGE, 'years'))).toBe(TEXT.replace(/\bage\b/g, 'years'));
    const text = sound(references.renameField(form, format, [...GUESTS, 'fields', 0], 'guest'));
    for (const part of [
      'Age of {{ guest }}',
      'when: answered(guest) }',
      '[{ guest: B,',
      'answered(name)  or',
      'Thanks, {{ name }}',
    ])
      expect(text).toContain(part);
  });

  test('an option, which keeps what people read', () => {
    const edits = references.followOption(form, format, [...ROLE, 'options', 1], 'crew');
    expect(sound([...edits, { op: 'set', path: [...ROLE, 'options', 1], value: 'crew' }])).toBe(
      TEXT.replaceAll('staff', 'crew'),
    );
    const text = edited(references.renameOption(form, format, [...ROLE, 'options', 1], "o'clock"));
    expect(text).toContain("[student, { value: o'clock, label: staff }, guest]");
    expect(text).toContain(`role=="o'clock"`);
    expect(text).toContain("['o\\'clock', 'guest']");
  });

  test('a row and a column', () => {
    const follow = (list: string, index: number, value: string) =>
      sound([
        ...references.followOption(form, format, [...RATING, list, index], value),
        { op: 'set', path: [...RATING, list, index], value },
      ]);
    const row = follow('rows', 0, 'the food');
    for (const part of ["rating['the food'] ==", '{{ rating.the food }}', '{ the food: good }'])
      expect(row).toContain(part);
    expect(follow('columns', 1, 'great')).toBe(TEXT.replaceAll('good', 'great'));
  });

  test('in a shared list, which stays shared', () => {
    const text = `name: A
fields:
  - { key: age, type: number, label: Age }
  - { key: a, type: select, label: A, options: &all [Tea, { value: Wine, when: age > 17 }] }
  - { key: b, type: select, label: B, options: *all }
`;
    const edits = references.renameField(valueOf(text), format, ['fields', 0], 'years');
    expect(edited(edits, text)).toBe(text.replaceAll('age', 'years'));
  });
});

test('a key is refused if it is taken, reserved, ill formed or would hide another', () => {
  const refusal = (path: Path, key: string) => references.keyRefusal(form, format, path, key);
  expect(refusal(NAME, 'role_other')).toMatch('Another question');
  expect(refusal(NAME, 'not')).toMatch('reserved');
  expect(refusal(NAME, '1st')).toMatch('letter');
  expect(refusal(AGE, 'role')).toMatch('repeat');
  expect(refusal(NAME, 'nome')).toBeUndefined();
});

test('a copy has fresh keys, and its logic names its own questions', () => {
  const copy: any = valueOf(
    sound(
      references
        .duplicate({ ...form, tests: [] }, format, ['pages', 1])
        .concat({ op: 'remove', path: ['tests'] }),
    ),
  ).pages;
  expect(copy[2].fields.map(({ key }: any) => key)).toEqual(['employer_2', 'guests_2', 'total_2']);
  expect(copy[2].fields[2].value).toBe('sum(guests_2.age) + guests_2[0].age');
  expect(copy[2].fields[1].fields).toEqual(copy[1].fields[1].fields);
  expect(copy[2].when).toBe(copy[1].when);
  const first = sound(references.duplicate(form, format, ['pages', 0]));
  expect(first).toContain('key: you_2');
  expect(first).toContain('key: role_2 # asked by sales');
});

describe('before a delete', () => {
  test('what would break is said in words, and can be removed or left', () => {
    const plan = references.planDelete(form, format, ROLE);
    expect(plan.breakages.map(({ words, remedy }) => `${words}: ${remedy}`).sort()).toEqual([
      'An answer shown in the text of the page “More, …”: takes the answer out of the text',
      'An answer shown in the text of “The role of … and …”: takes the answer out of the text',
      'The condition that shows ending 1: removes the ending',
      'The condition that shows the page “More, …”: removes that part, and keeps the rest',
      'The condition that shows “The role of … and …”: removes that part, and keeps the rest',
    ]);
    const text = sound(plan.mended);
    for (const part of ['when: answered(name)\n', "when: name != 'role'\n", '{ en: "More", de: "Mehr" }'])
      expect(text).toContain(part);
    expect(text).not.toContain('redirect');
    expect(faultsOf(edited(plan.flagged))).toContain('unknown key `role`');
  });

  test('an option leaves its lists, and the default', () => {
    const text = sound(references.planDelete(form, format, [...ROLE, 'options', 1]).mended);
    expect(text).toContain("when: role in ['guest'] and name != 'role'");
    expect(text).not.toMatch(/default|staff/);
  });

  test('a calculation is left to its author', () => {
    const { breakages } = references.planDelete(form, format, GUESTS);
    expect(breakages).toMatchObject([{ words: 'The calculation of “total”', remedy: undefined }]);
  });

  test('tests alone raise no question, and lose what is gone', () => {
    const plan = references.planDelete(form, format, EMPLOYER);
    expect(plan.breakages).toEqual([]);
    expect(valueOf(sound(plan.mended)).tests).toMatchObject([{ shown: ['guests[0].age'], errors: {} }]);
  });
});

test('a move is questioned only if an answer would then come too late, or be out of reach', () => {
  const words = (from: Path, to: Path) =>
    references.planMove(form, format, from, to).breakages.map((each) => each.words);
  expect(words(ROLE, NAME)).toEqual([]);
  expect(words(GUESTS, ROLE)).toEqual([]);
  expect(words(EMPLOYER, RATING)).toHaveLength(3);
  expect(words(AGE, EMPLOYER)).toContain('The calculation of “total”');
  const plan = references.planMove(form, format, EMPLOYER, RATING);
  expect(sound(plan.mended)).toContain("when: role in ['staff', 'guest']\n");
  expect(faultsOf(edited(plan.flagged))).toContain('`name` is asked later');
});

const SHIPPED = ['content/surveys', 'src/templates'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(yaml|json|md)$/.test(file))
    .map((file) => `${folder}/${file}`),
);

test.each(SHIPPED)(
  'in %s, any question can be renamed, copied or deleted, and the form stays sound',
  (file) => {
    const text = readFileSync(file, 'utf8');
    const value = valueOf(text, file);
    const faults = (edits: Edit[]) => faultsOf(edited(edits, text, file), file);
    for (const { path, key, otherOf } of outlineOf(value, format).questions) {
      if (otherOf || !key) continue;
      expect(faults(references.renameField(value, format, path, 'renamed')), `renaming ${key}`).toEqual([]);
      const copied = readDefinition(
        edited(references.duplicate(value, format, path), text, file),
        file,
        undefined,
        filesBeside(file),
      );
      expect(copied.definition, `copying ${key}`).toBeDefined();
      const plan = references.planDelete(value, format, path);
      if (plan.breakages.some(({ remedy }) => !remedy)) continue;
      expect(
        faults(plan.mended).filter((fault) => !/`fields`/.test(fault)),
        `deleting ${key}`,
      ).toEqual([]);
    }
  },
);
