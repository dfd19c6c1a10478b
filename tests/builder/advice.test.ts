import { expect, test } from 'vitest';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { readDocument } from '../../src/editing/document/index.ts';
import { adviceOnBlanks, adviceOnWording } from '../../src/studio/builder/logic/advice.ts';
import { outlineOf, viewAt } from '../../src/studio/builder/logic/outline.ts';
import { parseTerm } from '../../src/syntax/expression/parse.ts';

const formWith = (value: string) => `name: Repairs
fields:
  - { key: hours_labour, type: number, label: Hours of labour, required: true }
  - { key: cost_parts, type: number, label: Cost of parts }
  - { key: travel, type: number, label: Travel, required: true, when: hours_labour > 1 }
  - { key: total, type: calculated, value: ${JSON.stringify(value)} }
`;
const path = ['fields', 3, 'value'];
const outline = outlineOf(readDocument({ file: 'a.yaml', text: formWith('0') }).value!, describeFormat());
const scope = { outline, view: viewAt(outline, path) };
const faultsOf = (value: string) =>
  readDefinition(formWith(value), 'a.yaml').diagnostics.map(({ message, fix }) => `${message}; ${fix}`);
const adviceOn = (value: string) => adviceOnBlanks(parseTerm(value), scope, path);

test('adding an optional answer gets advice in the builder, and no warning', () => {
  const value = 'hours_labour * 45 + cost_parts';
  expect(adviceOn(value)).toBe(
    'If “Cost of parts” is left blank, this has no result. To count a blank as 0, write sum(cost_parts) in place of cost_parts.',
  );
  expect(faultsOf(value)).toEqual([]);
  expect(adviceOn('round(cost_parts * 1.2 - travel)')).toContain('“Cost of parts” or “Travel”');
});

test.each([
  'hours_labour * 45 + sum(cost_parts)',
  'sum(hours_labour * 45, cost_parts)',
  'cost_parts * 2',
  '-cost_parts',
  '1 + hours_labour / cost_parts',
  'if(answered(cost_parts), cost_parts + 1, 0)',
])('%s needs none', (value) => {
  expect(adviceOn(value)).toBeUndefined();
  expect(faultsOf(value)).toEqual([]);
});

test.each([
  ['hours_of_labour * 45', 'did you mean `hours_labour`?'],
  ['parts + 1', 'did you mean `cost_parts`?'],
  ['=hours_labour * 45', 'an expression needs no `=` at its start; remove it'],
  ['hours_labour x 45', 'to multiply, write `*`'],
  ['Hours of labour x 45', 'a key has no spaces'],
])('%s is told its true fault', (value, words) => {
  expect(faultsOf(value)).toEqual([expect.stringContaining(words)]);
});

test('a question’s wording is answered with its key, unless it is quoted', () => {
  expect(adviceOnWording('Hours of labour x 45', scope)).toBe(
    'Write hours_labour in place of “Hours of labour”.',
  );
  expect(adviceOnWording("concat('Hours of labour' travel)", scope)).toBeUndefined();
});
