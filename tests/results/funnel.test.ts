import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { runRead } from '../../src/mcp/tools/reads.ts';
import { exportCsv } from '../../src/results/export/csv.ts';
import { exportJsonl } from '../../src/results/export/jsonl.ts';
import { funnelOf } from '../../src/results/summary/funnel.ts';
import { localise } from '../../src/i18n/localise.ts';
import { define, startApp } from '../parity/app.ts';
import { answerStudy, STUDY } from './study.ts';

const app = await startApp([define('study', STUDY)]);
const { store } = app.services;
const { screened } = await answerStudy(app.send);

const call = (name: string, args = {}) =>
  runRead({ services: app.services, workspace: 'default', onlyForms: null }, name, {
    form: 'study',
    ...args,
  }) as Promise<any>;
const text = async (chunks) => (await Array.fromAsync(chunks)).join('');
const partials = (filter = {}) => ({ store, form: 'study', filter, partials: true });

test('the funnel tells leaving from screening, quotas and pages that were not shown', async () => {
  const { funnel, total, questions } = await call('summarize_form');
  expect(funnel).toMatchObject({
    starts: 9,
    completions: 4,
    left: 3,
    pages: [
      {
        title: 'About you',
        reached: 9,
        wentOn: 5,
        left: 2,
        leftPercent: 22.2,
        ended: { screened: 1, over_quota: 1 },
      },
      { key: 'extra', conditional: true, left: 0 },
      { key: 'tea', shuffled: true, reached: 5, left: 0 },
      { key: 'cake', shuffled: true, reached: 5, left: 0 },
      { title: 'Page 5 (last)', reached: 5, wentOn: 0, left: 1, ended: { complete: 4 } },
    ],
  });
  expect(funnel.pages[1].reached).toBeLessThan(5);
  expect((await call('summarize_form', { to: '2001-01-01' })).funnel).toMatchObject({ views: 0, starts: 0 });

  const { bars } = questions.find(({ key }) => key === 'arm');
  expect([total, bars[0].count + bars[1].count]).toEqual([4, 4]);
  expect((await call('summarize_form', { field: 'arm', value: 'long' })).total).toBe(bars[1].count);
});

test('an owner’s agent is told how full the quotas are', async () => {
  expect(await call('get_form')).toMatchObject({
    funnel: true,
    places: { quotas: [{ key: 'seniors', taken: 1 }] },
  });
});

test('a page that was dropped keeps its place in the funnel, while someone reached it', async () => {
  const formOf = (...keys: string[]) => {
    const pages = keys.map((key) => `{ key: ${key}, fields: [{ key: q${key}, type: text, label: Q }] }`);
    return localise(define('other', `funnel: true\npages: [${pages}]`)).form;
  };
  const event = { form: 'other', version: 'v', day: '2030-01-01', pages: ['a', 'b'] };
  void store.funnel.add(event);
  const funnel = await funnelOf(store, 'other', [formOf('a', 'c'), formOf('a', 'b', 'unseen', 'c')], {});
  expect(funnel!.pages).toMatchObject([{ key: 'a' }, { key: 'b', retired: true, left: 1 }, { key: 'c' }]);
});

test('partials are exported only when asked for, and never look like submissions', async () => {
  expect(JSON.parse(await text(exportJsonl(partials())))).toEqual({
    id: expect.any(String),
    form: 'study',
    version: expect.any(String),
    startedAt: expect.any(String),
    updatedAt: expect.any(String),
    channel: 'api',
    locale: 'en',
    page: 'last',
    answers: { age: 33, arm: expect.any(String), cups: 7 },
  });
  const [header, row] = parse(await text(exportCsv(partials())), { bom: true });
  expect(header.slice(0, 8).join()).toBe('id,version,channel,locale,startedAt,updatedAt,_page,age');
  expect(row.slice(6, 8)).toEqual(['last', '33']);
  expect(await text(exportJsonl(partials({ field: 'cups', value: '8' })))).toBe('');
  expect(await text(exportJsonl(partials({ to: '2001-01-01' })))).toBe('');
  await expect(text(exportCsv(partials({ outcome: 'screened' })))).rejects.toThrow('no outcome');
  expect(await text(exportJsonl({ ...partials(), partials: false }))).not.toContain('"age":33');
  expect((await call('list_submissions', { field: 'age', value: '33' })).submissions).toEqual([]);
});

test('the questions after a screener were not shown, rather than skipped', async () => {
  const job = { store, form: 'study', filter: { search: screened.id }, missing: true };
  expect(JSON.parse(await text(exportJsonl(job))).missing).toMatchObject({
    cups: 'not shown',
    page: 'not shown',
  });
});
