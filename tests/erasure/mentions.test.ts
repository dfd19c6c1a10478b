import { expect, test } from 'vitest';
import type { Answers } from '../../src/engine/submission.ts';
import { localise } from '../../src/i18n/localise.ts';
import { readMatch } from '../../src/results/erasure/mentions.ts';
import { erasureWords } from '../../src/results/erasure/words.ts';
import { answerPathOf } from '../../src/results/search/excerpts.ts';
import { compileSearch } from '../../src/results/search/search.ts';
import { define } from '../parity/app.ts';

const definition = define(
  'dinner',
  `fields:
  - { key: name, type: text, label: Name }
  - { key: phone, type: tel, label: Phone }
  - { key: note, type: textarea, label: "Anything else, {{ name }}?" }
  - { key: ratings, type: matrix, label: Ratings, rows: [Food], columns: [Poor, Good] }
  - key: guests
    type: repeat
    label: Guests
    itemLabel: Guest
    fields: [{ key: first, type: text, label: First name }, { key: last, type: text, label: Last name }]
  - { key: echo, type: calculated, label: Echo, value: note }`,
);
const localised = localise(definition);

function read(text: string, answers: Answers, notes: string[] = [], earlier: Answers = {}) {
  const search = compileSearch([definition], text);
  const row = { id: 'id', version: definition.version };
  const hits = [
    ...search.hits({ ...row, answers, notes }),
    ...search
      .hits({ ...row, answers: earlier, notes: [] })
      .map((hit) => ({ ...hit, isEarlier: true as const })),
  ];
  const { parts, mention } = readMatch(search, hits, answers, localised);
  return { parts: parts.map(({ kind, part }) => `${kind} ${part}`), mention, paths: hits.map(answerPathOf) };
}

test('a relative’s surname makes neither the host nor another guest the person', () => {
  const guests = ['Bo', 'Ann'].map((first) => ({ first, last: 'Lee' }));
  expect(read('ann lee', { name: 'Cy Lee', guests })).toEqual({
    parts: ['instance guests[1]'],
    mention: '“Guest 2”',
    paths: ['name', 'guests[0].last', 'guests[1].first', 'guests[1].last'],
  });
});

test('notes, free text and earlier answers of someone with another name are mentions', () => {
  const answers = { name: 'Cy', note: 'With Ann', echo: 'With Ann' };
  expect(read('ann', answers, ['Paid', 'Ann rang'], { guests: [{ first: 'Ann' }] })).toMatchObject({
    parts: ['answer note', 'note 2', 'earlier guests'],
    mention: 'the answer to “Anything else, …?”, note 2 and the earlier answers to “Guests”',
  });
});

test.each<[string, Answers, string[]]>([
  ['ann', { name: 'Ann', guests: [{ first: 'Ann' }] }, ['answer name', 'instance guests[0]']],
  ['5550100', { name: 'Ann', phone: '5550100' }, ['answer phone']],
  ['ann', { note: 'Cold soup. Ann' }, ['answer note']],
  ['poor', { name: 'Ann', ratings: { Food: 'Poor' } }, ['answer ratings']],
])('“%s” in %j is of the sender', (text, answers, parts) => {
  expect(read(text, answers)).toMatchObject({ parts, mention: undefined });
});

test('a part is told by its labels, or by its quoted key where the form has lost it', () => {
  const words = (part: string) => erasureWords({ kind: 'answer', part }, localised.form);
  expect(words('guests[0].last')).toBe('the answer to “Last name” in “Guest 1”');
  expect(words('pets[2].kind')).toBe('the answer to “kind” in entry 3 of “pets”');
});
