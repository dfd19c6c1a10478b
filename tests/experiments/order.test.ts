import { expect, test } from 'vitest';
import { asDrawn } from '../../src/engine/drawn.ts';
import { flatten } from '../../src/engine/form.ts';
import { ANSWER_TYPES } from '../../src/fields/types.ts';
import { localise } from '../../src/i18n/localise.ts';
import { define, startApp } from '../parity/app.ts';
import { caller } from './api.ts';
import { BLOCK_ANSWERS, MIXED, tally } from './forms.ts';

const SEEDS = Array.from({ length: 1200 }, (_, index) => `${index.toString(16).padStart(8, '0')}-`);
const question = (key: string) => `{ key: ${key}, type: text, label: ${key} }`;
const note = (key: string) => `{ key: ${key}, type: note, text: ${key} }`;

function pagesFor(yaml: string) {
  const localised = localise(define('drawn', yaml));
  return SEEDS.map((seed) => asDrawn(ANSWER_TYPES, localised, { seed }).form.pages);
}

function groupOrders(...members: string[]) {
  const all = pagesFor(
    `fields: [{ type: group, shuffle: true, fields: [${members.join()}] }, ${question('z')}]`,
  );
  return tally(all.map(([page]) => flatten(page!.fields[0]!.fields!).map(({ key }) => key)));
}

test('each order of a group is about as likely as any other', () => {
  const counts = Object.values(groupOrders(...['a', 'b', 'c', 'd'].map(question)));
  expect(counts).toHaveLength(24);
  // Chi-squared with 23 degrees of freedom is above this once in a thousand.
  expect(counts.reduce((sum, count) => sum + (count - 50) ** 2 / 50, 0)).toBeLessThan(49.7);
});

test.each([
  [
    'a note stays, and divides the shuffle',
    [note('n'), question('a'), question('b'), note('m'), question('c')],
    ['n,a,b,m,c', 'n,b,a,m,c'],
  ],
  [
    'so does a note that quotes an answer',
    [question('a'), question('b'), "{ key: n, type: note, text: 'You said {{ a }}' }", question('c')],
    ['a,b,n,c', 'b,a,n,c'],
  ],
  ['notes alone are shuffled', [note('n'), note('m')], ['m,n', 'n,m']],
  [
    'the text of “other” stays under its choice',
    ['{ key: a, type: select, label: A, options: [x], other: true }', question('b')],
    ['a,a_other,b', 'b,a,a_other'],
  ],
  [
    'an inner group moves as one',
    [`{ key: g, type: group, fields: [${note('n')}, ${question('a')}] }`, question('b')],
    ['b,g,n,a', 'g,n,a,b'],
  ],
  [
    'what is off the page goes first',
    [
      '{ key: h, type: hidden }',
      '{ key: k, type: calculated, value: h }',
      "{ key: a, type: text, label: A, when: k == 'x' }",
      "{ key: b, type: text, label: B, when: h == 'x' }",
    ],
    ['h,k,a,b', 'h,k,b,a'],
  ],
])('%s', (_, members, orders) => {
  expect(Object.keys(groupOrders(...members)).sort()).toEqual(orders);
});

test('pages trade places only with the shuffled ones beside them', () => {
  const page = (key: string) => `{ key: ${key}, shuffle: ${key !== 'mid'}, fields: [${question(key)}] }`;
  const all = pagesFor(`pages: [${['a', 'b', 'mid', 'c', 'd'].map(page).join()}]`);
  const orders = Object.keys(tally(all.map((pages) => pages.map(({ key }) => key))));
  expect(orders.sort()).toEqual(['a,b,mid,c,d', 'a,b,mid,d,c', 'b,a,mid,c,d', 'b,a,mid,d,c']);
});

const REPEATED = `fields:
  - { key: pick, type: select, label: Pick, options: [x, y] }
  - key: guests
    type: repeat
    label: Guests
    fields:
      - { key: meal, type: select, label: Meal, shuffle: true, options: [fish, egg, { value: ham, when: pick == 'x' }] }
  - { key: unseen, type: select, label: Unseen, shuffle: true, options: [x, y], when: pick == 'x' }`;
const app = await startApp([define('mixed', MIXED), define('repeated', REPEATED)]);
const { store } = app.services;

test('a script is told the order, which is stored only when it names the seed', async () => {
  const mixed = caller(app, 'mixed');
  const answers = { who: 'Ada', i1: '1', i5: '5', ...BLOCK_ANSWERS };
  for (let round = 0; round < 5; round++) {
    const { start, seed, order } = await mixed.start();
    const stored = (await store.getSubmission(
      (await mixed.submit(answers, `start=${start}&seed=${seed}`)).id,
    ))!;
    expect(stored.order).toEqual({ ...order, pages: order.pages.filter((key: string) => key !== 'never') });
    expect(stored.order!.items!.toSorted()).toEqual(['i1', 'i2', 'i3', 'i4', 'i5', 'lead']);
    // What is stored goes by the author's order, whatever the person saw.
    expect(Object.keys(stored.answers)).toEqual(Object.keys(answers));
    expect(stored.notShown).toBe('i2_other #3');
  }
  const { id } = await mixed.submit(answers, `start=${(await mixed.start()).start}`);
  expect((await store.getSubmission(id))!.order).toBeUndefined();
});

test('the order leaves out what logic hid, and names a repeat’s field by its path', async () => {
  const { id } = await caller(app, 'repeated').submit(
    { pick: 'y', guests: [{ meal: 'egg' }] },
    'seed=0000abcd-',
  );
  const { order } = (await store.getSubmission(id))!;
  expect(Object.keys(order!)).toEqual(['guests.meal']);
  expect(order!['guests.meal']!.toSorted()).toEqual(['egg', 'fish']);
});
