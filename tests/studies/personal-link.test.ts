import { expect, test } from 'vitest';
import { define, startApp } from '../parity/app.ts';
import { plainPage } from '../parity/plain-page.ts';
import { callerOf, funnelOf, partialsOf, QUOTA, study, turn, viewOf, WHOLE } from './support.ts';

const once = (more: string, pid = '') =>
  study(more).replace('type: hidden', `type: hidden, unique: true${pid}`);
const quiet = (yaml: string) => yaml.replace(/screenOut:.*?(?=pages:)/s, '');
const DEMAND = 'screenOut:\n  - { when: not answered(pid), text: Open your panel’s link. }';

const app = await startApp([
  define('piped', study(QUOTA)),
  define('tagged', study().replace('?pid={{ pid }}', '')),
  define('once', once('funnel: true\npartials: true')),
  define('editable', quiet(once('editable: true'))),
  define('field-words', once('', ', messages: { unique: You have taken part. }')),
  define('form-words', once('messages: { unique: Once is enough. }')),
  define('typed', study('partials: true').replace('label: Age,', 'label: Age, unique: true,')),
  define('demands', study().replace('screenOut:', DEMAND)),
]);

const NO_MORE = 'We have no further questions for you.';
const USED = 'This link has already been used';

/** With scripts off. It keeps its cookies. */
function newBrowser() {
  const jar = new Map<string, string>();
  async function send(path: string, init: RequestInit = {}) {
    const Cookie = [...jar.values()].join('; ');
    const response = await app.send(path, { ...init, headers: { ...(init.headers as object), Cookie } });
    for (const cookie of response.headers.getSetCookie())
      jar.set(cookie.split('=')[0]!, cookie.split(';')[0]!);
    return response;
  }
  return { ...app, send };
}

const asksAge = (html: string) => plainPage(app, html).visible('[name=age]').length > 0;
const onward = (html: string) => plainPage(app, html).$('.aw-onward a').attr('href');

test('a link that names a person keeps its ending, whose redirect then waits for a press', async () => {
  const browser = newBrowser();
  const first = await viewOf(browser, 'piped', 'pid=S1');
  expect(await turn(browser, first, { age: 16 })).toBe('/panel/out?pid=S1');
  const again = [await viewOf(browser, 'piped', 'pid=S1'), await turn(browser, first, { age: 25 })];
  for (const html of again) {
    expect(html).toContain(NO_MORE);
    expect([asksAge(html), onward(html)]).toEqual([false, '/panel/out?pid=S1']);
  }
  expect(asksAge(await viewOf(browser, 'piped', 'pid=S2'))).toBe(true);
  expect(asksAge(await viewOf(newBrowser(), 'piped', 'pid=S1'))).toBe(true);
});

test('the second half of a double click is still redirected', async () => {
  const first = await viewOf(app, 'piped', 'pid=twice');
  await turn(app, first, { age: 16 });
  expect(await turn(app, first, { age: 16 })).toBe('/panel/out?pid=twice');
});

test('a full quota and the author’s own words are given again too', async () => {
  await app.postJson('piped', { ...WHOLE, age: 70 });
  const browser = newBrowser();
  await turn(browser, await viewOf(browser, 'piped', 'pid=old'), { age: 80 });
  expect(await viewOf(browser, 'piped', 'pid=old')).toContain('We already have enough answers');
  const work = await turn(browser, await viewOf(browser, 'piped', 'pid=trade'), { age: 30 });
  await turn(browser, work, { job: 'trade' });
  expect(await viewOf(browser, 'piped', 'pid=trade')).toContain('Not for people in the trade, at 30.');
});

test.each([
  ['piped', ''],
  ['piped', 'pid='],
  ['tagged', 'pid=poster'],
])('%s?%s names nobody, and starts afresh', async (handle, link) => {
  const browser = newBrowser();
  await turn(browser, await viewOf(browser, handle, link), { age: 16 });
  expect(asksAge(await viewOf(browser, handle, link))).toBe(true);
});

test('a used id is refused as the page opens, or at the first turn, and leaves no count or partial', async () => {
  const { call, start } = callerOf(app, 'once');
  const opened = await viewOf(app, 'once', 'pid=U1');
  await app.postJson('once', { ...WHOLE, pid: 'u1' });
  const counts = await funnelOf(app.services.store, 'once');

  const view = await viewOf(app, 'once', 'pid=U1');
  const turned = await turn(app, opened, { age: 30 });
  for (const html of [view, turned]) expect([html.includes(USED), asksAge(html)]).toEqual([true, false]);
  expect(view).not.toMatch(/start=|\/count\?/);
  expect(await funnelOf(app.services.store, 'once')).toEqual(counts);

  const refused = {
    status: 400,
    errors: [{ field: 'pid', code: 'unique', message: expect.stringContaining(USED) }],
  };
  expect(await call(`turn?start=${await start()}`, { age: 16, pid: 'U1' })).toMatchObject(refused);
  expect(await call('page', { ...WHOLE, pid: 'U1' })).toMatchObject(refused);
  expect(await call('start?link=pid%3DU1')).toMatchObject(refused);
  expect(await partialsOf(app.services.store, 'once')).toEqual([]);
});

test('a screened response holds no id', async () => {
  await app.postJson('once', { age: 16, pid: 'free' });
  expect(asksAge(await viewOf(app, 'once', 'pid=free'))).toBe(true);
});

test.each([
  ['field-words', 'You have taken part.'],
  ['form-words', 'Once is enough.'],
])('%s has the author’s words for a used id', async (handle, words) => {
  await app.postJson(handle, { ...WHOLE, pid: 'U2' });
  expect(
    plainPage(app, await viewOf(app, handle, 'pid=U2'))
      .$('.aw-used')
      .text(),
  ).toBe(words);
});

test('a typed answer is checked only at the submit', async () => {
  await app.postJson('typed', WHOLE);
  const { call } = callerOf(app, 'typed');
  expect(await call('turn', WHOLE)).toMatchObject({ status: 200 });
  expect((await call('page', WHOLE)).errors).toMatchObject([
    { message: expect.stringContaining('This answer') },
  ]);
});

test('neither a retry nor an edit of the response that holds the id is refused', async () => {
  const { call, start } = callerOf(app, 'once');
  const [secret, answers] = [await start(), { ...WHOLE, pid: 'R1' }];
  const init = { headers: { 'Idempotency-Key': 'first' } };
  await call(`page?start=${secret}`, answers, init);
  expect(await call(`turn?start=${secret}`, answers)).toMatchObject({ status: 200 });
  expect(await call('link?link=pid%3DR1', undefined, init)).toEqual({ status: 200, ok: true });
  expect((await call('link?link=pid%3DR1')).usedHtml).toContain(USED);

  const opened = await viewOf(app, 'editable', 'pid=R1');
  const { edit } = await (await app.postJson('editable', answers)).json();
  expect(await turn(app, opened, { age: 30 })).toContain(USED);
  const page = await (await app.send(`/api/v1/f/editable/view?_edit=${edit}`)).text();
  expect(plainPage(app, await turn(app, page, { age: 31 })).visible('[name=job]')).toHaveLength(2);
});

test('a spent page and a reopened post lead to the form with the link’s values', async () => {
  const browser = newBrowser();
  const work = await turn(browser, await viewOf(browser, 'tagged', 'pid=a+%26+b&utm_id=1'), { age: 30 });
  const address = plainPage(app, work).$('form').attr('action')!;
  const reopened = await browser.send(address, { headers: { Accept: 'text/html' } });
  expect(reopened.headers.get('location')).toBe('/f/tagged?pid=a+%26+b');
  await turn(browser, work, { job: 'trade' });
  expect(await turn(browser, work, { job: 'other' })).toBe('/f/tagged?pid=a+%26+b&utm_id=1');
});

test('a screenOut can demand an id, even one on a later page', async () => {
  const ending = await turn(app, await viewOf(app, 'demands'), { age: 30 });
  expect(await (await app.send(ending)).text()).toContain('Open your panel’s link.');
  const next = await turn(app, await viewOf(app, 'demands', 'pid=D1'), { age: 30 });
  expect(plainPage(app, next).visible('[name=job]')).toHaveLength(2);
});
