import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { deleteSubmissions } from '../../src/results/deletion.ts';
import { chooseColumns } from '../../src/results/table/columns.ts';
import { sortedNeighbours, sortKeyOf } from '../../src/results/table/sorted.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { define } from '../parity/app.ts';
import { ENGINES, sqliteUrl } from '../store/fixtures.ts';
import { formWith, OWNER } from './support.ts';

const FORM = define(
  'meetup',
  `fields:
  - { key: name, type: text, label: Name }
  - { key: age, type: number, label: Age }
  - { key: size, type: select, label: Size, options: [{ value: s, label: Small }, { value: m, label: Medium }, { value: l, label: Large }] }
  - { key: drinks, type: multiselect, label: Drinks, options: [Water, Tea, Coffee] }
  - { key: ratings, type: matrix, label: Ratings, rows: [Food, 'Sound, light'], columns: [Poor, Fair, Good] }
  - { key: status, type: text, label: Marital status }
  - { key: code, type: hidden, label: Code }
  - key: guests
    type: repeat
    label: Guests
    max: 3
    fields: [{ key: guest, type: text, label: Name }, { key: vegan, type: boolean, label: Vegan? }]`,
);

const idsOf = ({ submissions }) => submissions.map(({ id }) => id);

describe.each(ENGINES)('$name', ({ createUrl }) => {
  test('pages in either direction, and each row’s neighbours, agree with a plain sort', async () => {
    const { store, add, list, index, sortBy } = await formWith(await createUrl(), FORM);
    const answers = fc.record(
      {
        name: fc.constantFrom('a', 'b', 'c', 'd'),
        age: fc.integer({ min: -3, max: 30 }),
        size: fc.constantFrom('s', 'm', 'l'),
      },
      { requiredKeys: [], noNullPrototype: true },
    );
    const rows = await fc.sample(answers, { seed: 15, numRuns: 45 });
    const ids = await add(rows);
    await index();
    const ranks = {
      name: ({ name }) => name?.charCodeAt(0),
      age: ({ age }) => age,
      size: ({ size }) => size && 'sml'.indexOf(size),
    };
    for (const [key, rankOf] of Object.entries(ranks)) {
      for (const sign of [1, -1]) {
        const sort = sign > 0 ? key : `-${key}`;
        const ranked = rows.map((row, at) => ({ at, rank: rankOf(row) }));
        const expected = [
          ...ranked
            .filter(({ rank }) => rank !== undefined)
            .sort((a, b) => sign * (a.rank - b.rank || a.at - b.at)),
          ...ranked.filter(({ rank }) => rank === undefined).sort((a, b) => sign * (a.at - b.at)),
        ].map(({ at }) => ids[at]);

        const pages = [await list(sort, 8)];
        while (pages.at(-1).nextCursor) pages.push(await list(sort, 8, pages.at(-1).nextCursor));
        expect(pages.flatMap(idsOf), sort).toEqual(expected);
        expect([pages[0].previousCursor, pages[3].total]).toEqual([undefined, 45]);
        for (const at of [1, 5]) expect(await list(sort, 8, pages[at].previousCursor)).toEqual(pages[at - 1]);

        const ordering = { store, form: 'meetup', filter: {}, sort: sortBy(sort) };
        for (const at of [0, 20, 44]) {
          const found = await sortedNeighbours(ordering, await store.getSubmission(expected[at]));
          expect(found).toEqual({ previous: expected[at - 1], next: expected[at + 1] });
        }
      }
    }
  });

  test('a page keeps its place when its last row goes and others arrive ahead of it', async () => {
    const { store, add, list } = await formWith(await createUrl(), FORM);
    const ids = await add([1, 2, 3, 4].map((age) => ({ age })));
    const first = await list('age', 2);
    await deleteSubmissions({ store }, 'meetup', [ids[1]]);
    await add([{ age: 0 }]);
    expect(idsOf(await list('age', 2, first.nextCursor))).toEqual(ids.slice(2));
    expect(idsOf(await list('-age', 9, undefined, { where: 'age >= 3' }))).toEqual([ids[3], ids[2]]);
    for (const cursor of [first.nextCursor, 'older-3', 'e30'])
      await expect(list('-age', 2, cursor)).rejects.toThrow('not one that a page in this order gave');
  });
});

test('each kind of answer is in the order that a reader expects, with labels', async () => {
  const { add, cells } = await formWith(sqliteUrl(), FORM);
  await add([
    { name: 'Zebra', code: '10', drinks: ['Coffee'], ratings: { 'Sound, light': 'Good' } },
    { name: 'item 10', code: '-2.5', drinks: ['Water', 'Coffee'], guests: [{ guest: 'B', vegan: true }] },
    { name: 'éclair', code: 'x', guests: [{ vegan: false }, { guest: 'A' }], ratings: { Food: 'Poor' } },
    { name: 'Item 9', code: '9', drinks: ['Water'], ratings: { 'Sound, light': 'Poor' }, size: 'm' },
  ]);
  expect(await cells('name')).toEqual(['éclair', 'Item 9', 'item 10', 'Zebra']);
  expect(await cells('code')).toEqual(['-2.5', '9', '10', 'x']);
  expect(await cells('-size')).toEqual(['Medium', '', '', '']);
  expect(await cells('drinks')).toEqual(['Water', 'Water, Coffee', 'Coffee', '']);
  expect(await cells('ratings.Sound, light')).toEqual(['Poor', 'Good', '', '']);
  expect(await cells('guests.guest')).toEqual(['–\nA', 'B', '', '']);
  expect(await cells('-guests')).toEqual(['Vegan: No\nName: A', 'Name: B · Vegan: Yes', '', '']);
});

test('text is in the order of the form’s language', async () => {
  const swedish = define('meetup', 'locales: [sv]\nfields: [{ key: name, type: text, label: Namn }]');
  const { add, cells } = await formWith(sqliteUrl(), swedish);
  await add([{ name: 'äpple' }, { name: 'zon' }, { name: 'bil' }]);
  expect(await cells('name')).toEqual(['bil', 'zon', 'äpple']);
});

test('a cell has the labels of its own version, and what the form has dropped comes last', async () => {
  const earlier = define(
    'meetup',
    `fields:
  - { key: gone, type: text, label: Gone }
  - { key: size, type: select, label: Size, options: [{ value: xs, label: Tiny }, { value: l, label: Big }] }`,
  );
  const { add, all, cells } = await formWith(sqliteUrl(), earlier, FORM);
  await add([{ size: 'xs' }, { size: 'l' }], { version: earlier.version });
  await add([{ size: 'l' }, { size: 's' }]);
  expect(await cells('size')).toEqual(['Small', 'Big', 'Large', 'Tiny']);
  expect(all.at(-1)).toMatchObject({ name: 'gone', question: { isCurrent: false } });
});

test('columns are named as people type them, and a wrong name is told', async () => {
  const { all, sortBy } = await formWith(sqliteUrl(), FORM);
  const labels = (names) => chooseColumns(all, names).map(({ label }) => label);
  expect(labels(' AGE , status,answers.status,,age')).toEqual(['Age', 'Status', 'Marital status']);
  expect(labels('ratings.Sound, light,guests.guest')).toEqual(['Ratings: Sound, light', 'Guests: Name']);
  expect(labels('ratings')).toEqual(['Ratings: Food', 'Ratings: Sound, light']);
  expect(sortBy(' −Age ').name).toBe('-age');
  expect(() => labels('age,constructor')).toThrow(/no column “constructor”. It has submittedAt, .*name, age/);
  expect(() => sortBy('ratings')).toThrow('such as “ratings.Food”');
});

test('a row that is marked in a table sorted by status keeps its neighbours', async () => {
  const { store, add, sortBy } = await formWith(sqliteUrl(), FORM);
  const ids = await add([{}, {}, {}]);
  const sort = sortBy('status');
  const key = sortKeyOf(sort, await store.getSubmission(ids[1]));
  await setStatus(store.db, 'meetup', [ids[1]], 'resolved', OWNER);
  const ordering = { store, form: 'meetup', filter: {}, sort };
  const found = await sortedNeighbours(ordering, await store.getSubmission(ids[1]), key);
  expect(found).toEqual({ previous: ids[0], next: ids[2] });
});

test('a sorted page of large submissions ends early, its cursor stays short, and its links lose none', async () => {
  const { add, list } = await formWith(sqliteUrl(), FORM);
  const ids = await add(Array.from({ length: 12 }, (_, n) => ({ name: `${n} ${'語'.repeat(1_000_000)}` })));
  const first = await list('name', 50);
  const second = await list('name', 50, first.nextCursor);
  expect(first.nextCursor.length).toBeLessThan(1000);
  expect([idsOf(first), idsOf(second)]).toEqual([ids.slice(0, 8), ids.slice(8)]);
});
