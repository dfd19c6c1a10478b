import { expect, test } from 'vitest';
import { answerChangesSince } from '../../src/check/changes.ts';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { differences } from '../../src/publishing/differences.ts';
import { rewordedBookings, staleTranslations } from '../../src/publishing/rewordings.ts';
import { problemsHere } from '../../src/studio/publish/problems.ts';

const NAME = '  - { key: name, type: text, label: { en: Name, de: Ihr Name } }\n';
const FORM = `name: { en: Course, de: Kurs }
locales: [en, de]
seats: if(guest, 2, 1)
messages: { submit: { en: Book, de: Buchen } }
fields:
${NAME}  - { key: guest, type: boolean, label: { en: A guest?, de: Ein Gast? } }
  - key: day
    type: select
    label: { en: When?, de: Wann? }
    options: [{ value: a, label: { en: Tuesday, de: Dienstag }, capacity: 4 }]
`;
const ENGLISH = FORM.replace('locales: [en, de]\n', '').replace(/\{ en: ([^,]*), de: [^}]*\}/g, '$1 ');

const reading = (text: string) => readDefinition(text, 'course.yaml');
const read = (text: string) => reading(text).definition!;

test('the changes are named in the main language, with languages and seats in words', () => {
  const found = differences(undefined, read(FORM), describeFormat());
  expect(found.map(({ title }) => title)).toEqual(['Course', 'Name', 'A guest?', 'When?']);
  expect(found[0]!.details.map(({ after }) => after)).toEqual([
    'English, German',
    'Two if “A guest?” is Yes',
    'English: submit: Book\nGerman: submit: Buchen',
  ]);
  const german = read(FORM.replace('[en, de]', '[de, en]').replace('When?', 'Which day?'));
  expect(differences(read(FORM), german, describeFormat()).slice(1)).toMatchObject([
    { title: 'Wann?', details: [{ after: 'German: Wann?\nEnglish: Which day?' }] },
  ]);
});

test('a renamed key is known by its label, though a language came with it', () => {
  const moved = FORM.replace(NAME, '') + NAME.replace('key: name', 'key: person');
  expect(answerChangesSince(read(ENGLISH), reading(moved))).toMatchObject([
    { message: expect.stringContaining('renamed to `person`') },
  ]);
});

test.each([
  [
    'an option',
    FORM.replace('Tuesday', 'Wednesday'),
    ['“Wednesday” has changed in English, but the German is still “Dienstag”'],
  ],
  ['a message', FORM.replace('Book', 'Join'), ['“Buchen”']],
  [
    'a question that also moved',
    FORM.replace(NAME, '') + NAME.replace('en: Name', 'en: Town'),
    ['“Ihr Name”'],
  ],
  ['both languages', FORM.replace('Tuesday, de: Dienstag', 'Wednesday, de: Mittwoch'), []],
  ['the translation alone', FORM.replace('Dienstag', 'Mittwoch'), []],
])('stale translations after an edit of %s', (_, text, expected) => {
  expect(staleTranslations(read(FORM), read(text))).toEqual(
    expected.map((words) => expect.stringContaining(words)),
  );
});

test('a reworded option is named only while people hold it or wait for it', () => {
  const said = (before: string, after: string, taken: number, waiting = 0) =>
    rewordedBookings(read(before), read(after), {
      options: [{ field: 'day', value: 'a', limit: 4, taken, waiting }],
      quotas: [],
    }).join();
  const moved = FORM.replace('Tuesday', 'Wednesday');
  expect(said(FORM, moved, 2)).toMatch(/^“Tuesday” becomes “Wednesday”, and has 2 places taken\..*not told/);
  expect(said(ENGLISH, moved, 0, 1)).toContain('has 1 response waiting');
  expect(said(FORM, FORM.replace('Dienstag', 'Mittwoch'), 1)).toContain('“Mittwoch”');
  expect([said(FORM, moved, 0), said(ENGLISH, FORM, 2)]).toEqual(['', '']);
});

test('warnings are in the builder’s words', () => {
  const text = FORM.replace('{ en: Course, de: Kurs }', 'Course').replace(', de: Wann?', '');
  const { diagnostics } = reading(text);
  expect(
    problemsHere({ source: { file: 'course.yaml', text }, diagnostics, format: describeFormat() }),
  ).toEqual([
    'The form – This text has no translation. Add what is missing under Translations.',
    'When? – A text has no translation in German. Add it under Translations, or visitors get the one in English.',
  ]);
});
