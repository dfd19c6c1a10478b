import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { define, startApp } from '../parity/app.ts';
import { clean, cleanFields, faults, formWith } from './support.ts';

const form = (off: string, on: string) => `pages:
  - fields:
      - { key: a, type: boolean, label: A, required: true, when: ${off} }
      - { key: b, type: text, label: B, required: true, when: a }
      - { key: c, type: select, label: C, when: ${on}, options: [x, { value: y, when: ${off} }] }
      - { type: group, when: ${off}, fields: [{ key: d, type: text, label: D, when: c == 'y' }] }
  - { when: ${off}, fields: [{ key: e, type: text, label: E, required: true }] }
checks: [{ assert: ${on}, message: Never shown }]
thanks: [{ when: ${off}, text: Unseen }, { text: Seen }]
`;

test.each([
  ['false', 'true'],
  ['False', 'TRUE'],
  ['no', 'yes'],
  ['off', 'on'],
  ['false and 1 < 2', 'true'],
])('`%s` turns any part off, and `%s` leaves it on', async (off, on) => {
  clean(`name: Test\n${form(off, on)}`);
  const definition = define('switches', form(off, on));
  const app = await startApp([definition]);
  const page = load(app.staticPage(definition));
  expect(['a', 'c'].map((key) => page(`[data-field=${key}]`).is('[hidden]'))).toEqual([true, false]);
  const response = await app.postJson('switches', { a: true, b: 'x', c: 'x', d: 'x', e: 'x' });
  expect(await app.answersOf((await response.json()).id)).toEqual({ c: 'x' });
  expect((await app.postJson('switches', { c: 'y' })).status).toBe(400);
});

test('a field with such a key is still meant', () => {
  const source = formWith('{ key: no, type: boolean, label: A }', '{ type: note, text: B, when: no }');
  expect(cleanFields(source)[1]!.when!.tree).toEqual(['get', 'no']);
});

test('a condition that only happens to be false is still refused', () => {
  const source = formWith(
    '{ key: a, type: boolean, label: A }',
    '{ type: note, text: B, when: a and not a }',
  );
  expect(faults(source)[0]).toContain('no answers can lead');
});
