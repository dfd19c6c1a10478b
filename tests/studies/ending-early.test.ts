import { expect, onTestFinished, test, vi } from 'vitest';
import { readSettings } from '../../src/config/settings.ts';
import { createApp } from '../../src/http/app.ts';
import { deleteSubmissions } from '../../src/results/deletion.ts';
import { define, startApp } from '../parity/app.ts';
import { plainPage } from '../parity/plain-page.ts';
import { callerOf, QUOTA, study, turn, viewOf, WHOLE } from './support.ts';

const SHUFFLED = `screenOut: [{ when: "x == 'no'", text: Out }]
pages:
  - { key: px, shuffle: true, fields: [{ key: x, type: text, label: X, required: true }] }
  - { key: py, shuffle: true, fields: [{ key: y, type: text, label: Y, required: true }] }
  - { key: last, fields: [{ key: z, type: text, label: Z, required: true }] }
`;
const ASSIGNED = `screenOut: [{ when: "arm == 'a' and age < 18", text: Out }]
pages:
  - { key: one, fields: [{ key: age, type: number, label: Age }] }
  - key: two
    fields: [{ key: arm, type: assign, options: [a, b] }, { key: z, type: text, label: Z, required: true }]
`;
const forms = {
  study: define('study', study()),
  once: define('once', study()),
  quota: define('quota', study(QUOTA)),
  shuffled: define('shuffled', SHUFFLED),
  assigned: define('assigned', ASSIGNED),
};
const app = await startApp(Object.values(forms));
const { store } = app.services;
const api = callerOf(app, 'study');

test('a submit with only the first page is stored as screened, and later answers are not', async () => {
  const short = await api.call('page', { age: 12, pid: 'p1' });
  expect(short).toMatchObject({ status: 201, outcome: 'screened' });
  const whole = await api.call('page', { ...WHOLE, age: 12, job: 'no such job' });
  expect(whole).toMatchObject({ status: 201, outcome: 'screened', ignored: ['job', 'view'] });
  expect(await store.getSubmission(short.id)).toMatchObject({ notShown: '#1 view' });
  expect(await app.answersOf(short.id)).toEqual({ age: 12, pid: 'p1' });
  expect(await app.answersOf(whole.id)).toEqual({ age: 12 });
});

test('a rule waits for its page, and a page with a fault is not passed', async () => {
  const fields = async (answers: object) =>
    (await api.call('page', answers)).errors.map(({ field }) => field);
  expect(await fields({ age: 30 })).toEqual(['job', 'view']);
  expect(await fields({ job: 'trade' })).toEqual(['age', 'view']);
  expect(await fields({ age: 12, agee: 1 })).toContain('agee');
  expect(await api.call('turn?page=work', { age: 30 })).toEqual({ status: 200, ok: true });
  expect(await api.call('turn?page=work', { age: 30, job: 'trade' })).toEqual({ status: 200, ok: true });
  expect(await api.call('page', WHOLE)).toMatchObject({ status: 201, outcome: 'complete' });
  expect(await api.call('turn?page=nowhere', { age: 30 })).toMatchObject({ status: 400 });
});

test('a start that was screened out is stored once, and gets the same ending whatever it answers next', async () => {
  const { call, start } = callerOf(app, 'once');
  const query = `start=${await start()}&version=${forms.once.version}&channel=page`;
  const answers = { age: 30, job: 'trade' };
  const tries = await Promise.all([1, 2, 3].map(() => call(`turn?page=last&${query}`, answers)));
  expect(tries.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
  const first = { id: tries[0].id, outcome: 'screened', ending: tries[0].ending };
  expect(first.ending.html).toContain('Not for people in the trade, at 30.');
  expect(await call(`turn?page=work&${query}`, { age: 31 })).toMatchObject(first);
  expect(await call(`page?${query}`, WHOLE, { headers: { 'Idempotency-Key': 'new' } })).toMatchObject(first);
  expect(await call(`page?${query}`, {})).toMatchObject(first);
  expect(await store.countSubmissions(store.formIdOf(forms.once))).toBe(1);
});

test('with scripts off, the redirect carries the id, and Back leads to the same ending', async () => {
  const page = await viewOf(app, 'study', 'pid=a%26b');
  expect(await turn(app, page, { age: 17 })).toBe('/panel/out?pid=a%26b');
  expect(await turn(app, page, { age: 18 })).toBe('/panel/out?pid=a%26b');
  const second = await turn(app, app.staticPage(forms.study), { age: 40 });
  expect(plainPage(app, await turn(app, second, {})).errors()).toEqual(['Answer “Job”']);
  const ending = await turn(app, second, { job: 'trade' });
  const thanks = plainPage(app, await (await app.send(ending)).text());
  expect(thanks.$('.aw-thanks').text()).toContain('Not for people in the trade, at 40.');
  expect(thanks.visible('a')).toEqual([]);

  // Later the page knows no answers, and must not take a rule to hold for lack of them.
  vi.setSystemTime(Date.now() + 3_600_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await (await app.send(ending)).text()).toContain('We have no further questions for you.');
});

test('nothing that a visitor or an agent can read names a rule', async () => {
  const texts = [
    await viewOf(app, 'quota'),
    await (await app.send('/api/v1/form', { headers: { 'X-Forma-Key': 'quota' } })).text(),
    await (await app.send('/api/v1/f/quota/status')).text(),
    JSON.stringify(await callerOf(app, 'quota').call('start')),
  ];
  for (const text of texts) expect(text).not.toMatch(/screenOut|seniors|< 18|>= 65|panel\/out|in the trade/);
});

test('a full quota ends the form as soon as it is known, and a freed place opens it again', async () => {
  const { call } = callerOf(app, 'quota');
  expect(await call('turn?page=work', { age: 70 })).toEqual({ status: 200, ok: true });
  expect(await call('page', { age: 70 })).toMatchObject({ status: 400 });
  const holder = await call('page', { ...WHOLE, age: 70 });
  expect(holder.outcome).toBe('complete');

  const over = { status: 201, outcome: 'over_quota' };
  const keyed = { headers: { 'Idempotency-Key': 'short' } };
  const short = await call('page', { age: 71 }, keyed);
  expect(short).toMatchObject(over);
  expect(await call('turn?page=work', { age: 72, job: 'other' })).toMatchObject({
    ...over,
    ignored: ['job'],
  });
  expect(await call('page', { ...WHOLE, age: 73 })).toMatchObject(over);
  expect(await call('turn?page=work', { age: 30 })).toEqual({ status: 200, ok: true });
  const thanks = await app.send(await turn(app, await viewOf(app, 'quota'), { age: 74 }));
  expect(await thanks.text()).toContain('We already have enough answers');

  await deleteSubmissions(app.services, store.formIdOf(forms.quota), [holder.id]);
  expect(await call('turn?page=work', { age: 70 })).toEqual({ status: 200, ok: true });
  expect(await call('page', { age: 71 }, keyed)).toMatchObject({ ...over, status: 200, id: short.id });
});

test('shuffled pages go by the order shown', async () => {
  const { call } = callerOf(app, 'shuffled');
  const firsts = new Set<string>();
  for (const seed of ['a', 'b', 'c', 'd', 'e', 'f']) {
    const { start, order } = await call(`start?seed=${seed}`);
    const { id } = await call(`page?start=${start}&seed=${seed}`, { x: 'no', y: 'kept', z: 'dropped' });
    const isFirst = order.pages[0] === 'px';
    firsts.add(order.pages[0]);
    expect(await store.getSubmission(id)).toMatchObject({ notShown: isFirst ? '#1 #2' : '#2' });
    expect(await app.answersOf(id)).toEqual(isFirst ? { x: 'no' } : { x: 'no', y: 'kept' });
  }
  expect(firsts.size).toBe(2);
});

test('an assigned value is known from the start, wherever its field stands', async () => {
  const { call } = callerOf(app, 'assigned');
  const outcomes = {};
  for (const { start, answers } of [await call('start'), await call('start')])
    outcomes[answers.arm] = (await call(`turn?page=two&start=${start}`, { age: 12 })).outcome;
  expect(outcomes).toEqual({ a: 'screened', b: undefined });
  expect(await call('turn?page=two', { age: 12 })).toMatchObject({ status: 400 });
});

test('turns have a limit of their own, and only one that ends the form counts as a submission', async () => {
  const limited = createApp({ ...app.services, settings: readSettings({ ASKWELL_RATE_LIMIT: '2/60' }) });
  const send = async (path: string, init?: RequestInit) =>
    limited.fetch(new Request(`http://localhost${path}`, init), { address: '127.0.0.1' });
  const { call } = callerOf({ send }, 'study');
  expect((await call('turn', { age: 12 })).status).toBe(201);
  for (let count = 1; count < 200; count++) expect((await call('turn', { age: 30 })).status).toBe(200);
  expect((await call('turn', { age: 30 })).status).toBe(429);
  expect([(await call('page', WHOLE)).status, (await call('page', WHOLE)).status]).toEqual([201, 429]);
});

test('a page of another origin cannot turn', async () => {
  const headers = { Origin: 'http://elsewhere.example' };
  expect(await api.call('turn', { age: 12 }, { headers })).toMatchObject({ status: 403 });
});
