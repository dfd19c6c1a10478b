import { afterEach, expect, test, vi } from 'vitest';
import { isSharedPageLacking } from '../../src/http/node/divert.ts';
import { define, startApp } from '../parity/app.ts';
import { plainPage } from '../parity/plain-page.ts';
import { created, problem } from './fixture.ts';

const NOTE = 'fields: [{ key: note, type: text, label: Note }]\n';
const timed = define('timed', `${NOTE}opens: 2027-02-01\ncloses: 2027-03-01\ntimezone: Pacific/Auckland`);
const seats = define('seats', `${NOTE}limit: 7`);
const app = await startApp([timed, seats]);

/** What the server sends in place of the built page, if anything. */
async function ownPage(form) {
  if (!(await isSharedPageLacking({ form, query: '' }, app.services))) return undefined;
  return (await app.send(`/api/v1/f/${form.handle}/view`)).text();
}

const setClock = (now: string) => vi.useFakeTimers({ toFake: ['Date'], now: new Date(now) });
afterEach(() => vi.useRealTimers());

test.each([
  ['2027-01-31T23:59:59.999+13:00', 403, /opens on February 1, 2027/],
  ['2027-02-01T00:00:00+13:00', 201, undefined],
  ['2027-03-01T23:59:59.999+13:00', 201, undefined],
  ['2027-03-02T00:00:00+13:00', 403, /has closed/],
])('at %s in Auckland a post gets %i, and the page agrees', async (now, status, notice) => {
  setClock(now);
  expect((await app.postJson('timed', { note: 'x' })).status).toBe(status);
  const expected = notice && expect.stringMatching(notice);
  expect(await (await app.send('/api/v1/f/timed/status')).json()).toEqual({
    open: !notice,
    closed: expected,
  });
  expect(await ownPage(timed)).toEqual(expected);
});

test('after closing, a retry gets its id and a late page keeps its answers', async () => {
  const send = () => app.postJson('timed', { note: 'x' }, { 'Idempotency-Key': 'one' });
  setClock('2027-02-10');
  const id = await created(send());
  setClock('2027-04-01');
  expect(await (await send()).json()).toEqual({ ok: true, id, outcome: 'complete' });

  const page = plainPage(app, app.staticPage(timed));
  page.fill({ note: 'Too late' });
  const response = await page.press();
  const { $ } = plainPage(app, await response.text());
  expect(response.status).toBe(403);
  expect($('.aw-summary').text()).toContain('has closed');
  expect($('[name=note]').val()).toBe('Too late');
});

test('a limit is exact when submissions race', async () => {
  const posts = Array.from({ length: 60 }, (_, index) => app.postJson('seats', { note: `${index}` }));
  const statuses = (await Promise.all(posts)).map(({ status }) => status);
  expect(statuses.sort()).toEqual([...Array(7).fill(201), ...Array(53).fill(403)]);
  expect(await app.services.store.countSubmissions('seats')).toBe(7);
  expect((await problem(app.postJson('seats', {}), 403)).error).toContain('limit');
  expect(await ownPage(seats)).toContain('all the answers that it can take');
});
