import { expect, test } from 'vitest';
import { exportCsv } from '../../src/results/export/csv.ts';
import { define, startApp } from '../parity/app.ts';
import { summarise } from '../../src/results/summary/summarise.ts';

const definition = define(
  'drinks',
  `locales: [en, fr]
fields:
  - { key: drink, type: select, label: Drink, options: [{ value: tea, label: { en: Tea, fr: Thé } }, Cola] }`,
);

test('an option picked in two languages is one bar, and each locale is in its own column', async () => {
  const { send, services } = await startApp([definition]);
  for (const locale of ['en', 'fr']) {
    const body = new URLSearchParams({ drink: 'tea' });
    expect((await send(`/api/v1/f/drinks/page?locale=${locale}`, { method: 'POST', body })).status).toBe(201);
  }
  const { store } = services;
  const id = store.formIdOf(definition);
  const form = { id, handle: 'drinks', name: 'Drinks', workspace: 'default', definition, isLive: true };
  expect((await summarise(store, form, {}, {})).questions).toMatchObject([
    { bars: [{ label: 'Tea', count: 2 }, { count: 0 }] },
  ]);

  const csv = (await Array.fromAsync(exportCsv({ store, form: id, filter: {} }))).join('');
  const [header, ...rows] = csv
    .replaceAll('"', '')
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  const column = (name: string) => rows.map((row) => row[header!.indexOf(name)]);
  expect(column('drink')).toEqual(['tea', 'tea']);
  expect(column('locale')).toEqual(['en', 'fr']);
});
