import { describe, expect, test, vi } from 'vitest';
import { deleteExpired } from '../../src/results/retention.ts';
import { funnelCounter } from '../../src/store/studies/funnel-counter.ts';
import type { FunnelEvent } from '../../src/store/studies/funnel.ts';
import { define, startApp } from '../parity/app.ts';
import { plainPage } from '../parity/plain-page.ts';
import { callerOf, funnelOf, partialsOf, study, turn, viewOf, WHOLE } from './support.ts';

const counted = ['api', 'plain', 'static', 'idle'].map((handle) => define(handle, study('funnel: true')));
const kept = ['kept', 'plainly', 'dropped'].map((handle) => define(handle, study('partials: true')));
const single = define('single', 'funnel: true\npartials: true\nfields: [{ key: a, type: text, label: A }]');
const filed = define(
  'filed',
  `partials: true
pages:
  - fields: [{ key: a, type: text, label: A }, { key: cv, type: file, label: CV }]
  - fields: [{ key: b, type: text, label: B }]`,
);
const app = await startApp([...counted, ...kept, single, filed]);
const { store } = app.services;

const imageIn = (html: string) =>
  /<img src="([^"]*\/count\?[^"]*)"/.exec(html)![1]!.replaceAll(/&#x26;|&amp;/g, '&');

describe('a funnel', () => {
  test('counts each response once, wherever it gets to', async () => {
    const { call, start } = callerOf(app, 'api');
    const [leaver, finisher] = [await start(), await start()];
    await start(`?start=${leaver}`);
    for (const page of ['work', 'you', 'work']) await call(`turn?page=${page}&start=${leaver}`, { age: 30 });
    await call(`turn?page=work&start=${finisher}`, { age: 30 });
    await store.funnel.flush();
    for (const path of ['page', 'page', 'turn']) await call(`${path}?start=${finisher}`, WHOLE);
    await call('page', { age: 12 });
    await call('page', { ...WHOLE, _website: 'spam' });
    await call('page', { age: 30 });
    expect(await funnelOf(store, 'api')).toEqual({
      views: 3,
      starts: 3,
      you: { reached: 3, screened: 1 },
      work: { reached: 2, left: 1 },
      last: { reached: 1, complete: 1 },
    });
    const marks = JSON.stringify(await store.db.selectFrom('funnel_marks').selectAll().execute());
    const ids = (await store.db.selectFrom('starts').select('id').execute()).map(({ id }) => id.slice(0, 16));
    for (const known of [leaver, finisher, ...ids]) expect(marks).not.toContain(known);
    expect(await partialsOf(store, 'api')).toEqual([]);
  });

  test('with scripts off, a reload and Back do not count again', async () => {
    const first = await viewOf(app, 'plain');
    await Promise.all([app.send(imageIn(first)), app.send(imageIn(first))]);
    expect(await funnelOf(store, 'plain')).toEqual({ views: 1, starts: 0 });
    const second = await turn(app, first, { age: 30 });
    await turn(app, await turn(app, second, {}, 'back'), { age: 31 });
    await turn(app, first, { age: 32 });
    expect(second).not.toContain('/count?');
    expect(await funnelOf(store, 'plain')).toEqual({
      views: 1,
      starts: 1,
      you: { reached: 1 },
      work: { reached: 1, left: 1 },
    });
  });

  test('a prerendered page is viewed once, though it has no start', async () => {
    const page = app.staticPage(counted[2]!);
    const tag = (await app.send(imageIn(page))).headers.get('etag')!;
    expect((await app.send(imageIn(page), { headers: { 'If-None-Match': tag } })).status).toBe(304);
    await turn(app, page, {});
    expect(await funnelOf(store, 'static')).toEqual({ views: 1, starts: 1, you: { reached: 1, left: 1 } });
  });

  test('HEAD, a prefetch, a bare fetch of the page and an unknown start count for nothing', async () => {
    const image = imageIn(await viewOf(app, 'idle'));
    await app.send(image, { method: 'HEAD' });
    await app.send(image, { headers: { 'Sec-Purpose': 'prefetch;prerender' } });
    await callerOf(app, 'idle').call(`count?start=${'0'.repeat(32)}&page=you`);
    expect(await funnelOf(store, 'idle')).toEqual({ views: 0, starts: 0 });
  });

  test('a form of one page has its figures, and no partials to tell of', async () => {
    const page = await viewOf(app, 'single');
    await app.send(imageIn(page));
    await turn(app, page, { a: 'x' });
    expect(page).not.toContain('even if you do not finish');
    expect(await funnelOf(store, 'single')).toEqual({
      views: 1,
      starts: 1,
      main: { reached: 1, complete: 1 },
    });
  });

  test('many views share a write, and a failed one does not stop the next', async () => {
    const write = vi.fn<(events: FunnelEvent[]) => Promise<void>>();
    write.mockRejectedValueOnce(new Error('down')).mockResolvedValue();
    const counter = funnelCounter(write);
    const added = Promise.allSettled(Array.from({ length: 1500 }, () => counter.add({} as FunnelEvent)));
    await counter.flush();
    expect(write.mock.calls.map(([events]) => events.length)).toEqual([1000, 500]);
    expect((await added).filter(({ status }) => status === 'fulfilled')).toHaveLength(500);
  });
});

describe('partials', () => {
  test('each turn replaces the last, and the finished response removes it for good', async () => {
    const { call, start } = callerOf(app, 'kept');
    const query = `start=${await start()}`;
    await call(`turn?page=work&${query}`, { age: 30, pid: 'p1' });
    const [first] = await partialsOf(store, 'kept');
    expect(first).toMatchObject({ page: 'work', answers: { age: 30, pid: 'p1' }, notShown: '#1 view' });
    await call(`turn?page=you&${query}`, { age: 31, job: 'other' });
    expect(await partialsOf(store, 'kept')).toMatchObject([
      { id: first!.id, page: 'you', answers: { age: 31, job: 'other' } },
    ]);
    expect(await store.countSubmissions(store.formIdOf(kept[0]!))).toBe(0);
    await call(`page?${query}`, WHOLE);
    expect(await partialsOf(store, 'kept')).toEqual([]);
    await call(`turn?page=work&${query}`, { age: 30 });
    expect(await partialsOf(store, 'kept')).toEqual([]);
  });

  test('with scripts off, the page says so first, and a screen-out removes it', async () => {
    const first = await viewOf(app, 'plainly');
    expect(plainPage(app, first).visible('.aw-partials')[0]!.text()).toContain('even if you do not finish');
    const second = await turn(app, first, { age: 30 });
    expect(await partialsOf(store, 'plainly')).toMatchObject([{ channel: 'page', answers: { age: 30 } }]);
    await turn(app, second, { job: 'trade' });
    expect(await partialsOf(store, 'plainly')).toEqual([]);
  });

  test('a partial holds no file, and the finished response still does', async () => {
    const { call, start } = callerOf(app, 'filed');
    const query = `start=${await start()}`;
    const { file } = await call('upload?field=cv&name=cv.txt', undefined, { body: 'Some words' });
    await call(`turn?${query}`, { a: 'x', cv: file });
    expect((await partialsOf(store, 'filed')).map(({ answers }) => answers)).toEqual([{ a: 'x' }]);
    const { id } = await call(`page?${query}`, { a: 'x', cv: file });
    expect(await app.answersOf(id)).toEqual({ a: 'x', cv: file });
  });

  test('Start again, the honeypot and retention each remove one', async () => {
    const { call, start } = callerOf(app, 'dropped');
    const starts = [await start(), await start(), await start()];
    for (const each of starts) await call(`turn?start=${each}`, { age: 30 });
    expect(await call(`turn?start=${starts[0]}`, undefined, { method: 'DELETE' })).toEqual({ status: 204 });
    await call(`turn?start=${starts[1]}`, { age: 30, _website: 'spam' });
    await deleteExpired(app.services, new Date(Date.now() - 60_000));
    expect(await partialsOf(store, 'dropped')).toHaveLength(1);
    await deleteExpired(app.services, new Date(Date.now() + 60_000));
    expect(await partialsOf(store, 'dropped')).toEqual([]);
  });
});
