import { expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { seedSamples } from '../../src/samples/seed.ts';
import { readAll } from '../store/fixtures.ts';
import { store } from './support.ts';

async function seeded(handle: string, text: string, ...counts: number[]) {
  const definition = readDefinition(`name: A\n${text}`, `${handle}.yaml`).definition!;
  await store.saveVersions([definition]);
  for (const count of counts)
    await Array.fromAsync(seedSamples({ store }, handle, definition, { count, seed: '1' }));
  return readAll(store, handle);
}

test('samples keep to places and unique answers, however often they are added', async () => {
  const text = `waitlist: true
fields:
  - { key: email, type: email, label: Email, required: true, unique: true }
  - { key: slot, type: select, label: Slot, required: true, options: [{ value: a, capacity: 5 }, { value: b, capacity: 7 }] }`;
  const rows = await seeded('places', text, 40, 40);
  expect(new Set(rows.map(({ answers }) => answers.email)).size).toBe(80);
  const complete = rows.filter(({ outcome }) => outcome === 'complete').map(({ answers }) => answers.slot);
  expect(complete.sort().join('')).toBe('aaaaabbbbbbb');
  expect(rows.filter(({ outcome }) => outcome === 'waiting')).toHaveLength(68);
});

test('a version that is built but not yet served gives nobody a place, and its samples fit the live places', async () => {
  const withLimit = (limit: number) =>
    `limit: ${limit}\nwaitlist: true\nfields: [{ key: a, type: text, label: A }]`;
  const before = await seeded('unserved', withLimit(2), 5);
  const built = readDefinition(`name: A\n${withLimit(50)}`, 'unserved.yaml').definition!;
  await Array.fromAsync(seedSamples({ store }, 'unserved', built, { count: 3, seed: '2' }));

  expect((await store.placesOf('unserved')).limit).toEqual({ limit: 2, taken: 2, waiting: 6 });
  const versions = await store.listVersions('unserved');
  expect(versions.map(({ version }) => version)).toEqual([before[0].version, built.version]);
});

test('samples stop when nothing more fits', async () => {
  const text =
    'fields: [{ key: seat, type: select, label: Seat, required: true, unique: true, options: [a, b, c] }]';
  expect(await seeded('seats', text, 10)).toHaveLength(3);
});

test('samples of a study are screened and over quota by its rules, and end where people would', async () => {
  const text = `screenOut: [{ when: not adult }]
quotas: [{ key: drivers, when: car, limit: 4 }]
pages:
  - fields: [{ key: pid, type: hidden, unique: true }, { key: adult, type: boolean, label: Adult, required: true }]
  - fields: [{ key: car, type: boolean, label: Car, required: true }]
  - fields: [{ key: why, type: text, label: Why, required: true }]`;
  const rows = await seeded('study', text, 150);
  const kinds = rows.map(({ outcome, answers }) =>
    [outcome, answers.adult, answers.car, !!answers.why].join(),
  );
  expect(new Set(kinds)).toEqual(
    new Set([
      'screened,false,,false',
      'over_quota,true,true,false',
      'complete,true,true,true',
      'complete,true,false,true',
    ]),
  );
  expect(kinds.filter((kind) => kind === 'complete,true,true,true')).toHaveLength(4);
});

test('samples have an order where pages are shuffled', async () => {
  const page = (key: string) =>
    `{ key: ${key}, shuffle: true, fields: [{ key: ${key}, type: text, label: A }] }`;
  const rows = await seeded('order', `pages: [${page('a')}, ${page('b')}]`, 20);
  expect(new Set(rows.map(({ order }) => order.pages.join()))).toEqual(new Set(['a,b', 'b,a']));
});
