import { expect, test } from 'vitest';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { applyEdits, readDocument } from '../../src/editing/document/index.ts';
import {
  cardOf,
  cardsOf,
  cardsToChangeTo,
  changeCard,
  searchCards,
} from '../../src/studio/builder/model/cards.ts';
import { typeOf } from '../../src/studio/builder/model/types.ts';

const file = 'form.yaml';
const { types } = describeFormat();
const cards = types.flatMap(cardsOf);
const formWith = (field: object) => `name: N\nfields: [${JSON.stringify({ key: 'q', ...field })}]\n`;
const fieldIn = (text: string) => (readDocument({ file, text }).value as any).fields[0];
const nameOfCard = (field: object) => cardOf(typeOf(types, field)!, field).name;
const changed = (text: string, name: string) => {
  const next = cards.find((card) => card.name === name)!;
  return applyEdits(
    { file, text },
    changeCard(types, fieldIn(text), ['fields', 0], next, () => 'made').edits,
  );
};

test.each([
  ['picture', 'Picture choice'],
  ['image', 'Picture choice'],
  ['photo', 'File upload'],
  ['csv', 'List from a file'],
  ['money', 'Money'],
  ['price', 'Money'],
  ['currency', 'Money'],
  ['cost', 'Money'],
  ['total', 'Calculation'],
])('“%s” finds %s', (query, name) => {
  expect(searchCards(cards, query).map((card) => card.name)).toContain(name);
});

test('a question is named by the card that it matches', () => {
  const fields = [
    { type: 'matrix', display: 'grid' },
    { type: 'scale', display: 'slider' },
    { type: 'scale', display: 'dropdown' },
    { type: 'select', optionsFrom: { file: 'a.csv' } },
    { type: 'select', options: [{ value: 'a', image: 'a.png' }] },
    { type: 'select', options: ['a'], display: 'search' },
  ];
  expect(fields.map(nameOfCard)).toEqual([
    'Grid',
    'Slider',
    'Scale',
    'List from a file',
    'Picture choice',
    'Single choice',
  ]);
});

test.each(['Scale', 'Slider', 'Stars', 'Grid', 'Money', 'List from a file'])(
  '%s changes into each card that is offered',
  (name) => {
    const { type, starter } = cards.find((card) => card.name === name)!;
    const text = formWith({ type, ...starter });
    const offered = cardsToChangeTo(types, fieldIn(text)).map((card) => card.name);
    expect(offered).toEqual(
      expect.arrayContaining(['Slider', 'Stars', 'Grid'].filter((each) => each !== name)),
    );
    expect(offered).not.toContain(name);
    for (const next of offered) {
      const after = changed(text, next);
      expect(nameOfCard(fieldIn(after))).toBe(next);
      expect(readDefinition(after, file).definition, after).toBeDefined();
    }
  },
);

test('a scale keeps its range as a slider', () => {
  const text = changed(formWith({ type: 'scale', label: 'L', max: 7 }), 'Slider');
  expect(fieldIn(text)).toEqual({ key: 'q', type: 'scale', label: 'L', max: '7', display: 'slider' });
});
