/** Edits, saved answers and retries, on forms that also assign, shuffle or end early. */
import { expect, test } from 'vitest';
import { deleteExpired } from '../../src/results/retention.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { startSite } from './support.ts';

const { call, send, pageOf, publish, response, services, dump } = await startSite();

const text = (key: string, more = '') => `{ key: ${key}, type: text, label: ${key}${more} }`;
const ARMS = `{ key: arm, type: assign, options: [a, b, c] }`;

test('a response that was sent with no seed is edited in one order, which passes every page once', async () => {
  const keys = ['a', 'b', 'c', 'd', 'e', 'f'];
  const pages = keys.map((key) => `{ key: ${key}, shuffle: true, fields: [${text(key)}] }`);
  const form = await publish(`editable: true\npages: [${pages.join()}]`);
  const { edit } = (await form.submit({ a: 'first' })).body;
  let page = await form.view(`_edit=${edit}`);
  const seen: string[] = [];
  for (let turn = 0; turn < keys.length; turn++) {
    const name = page.visible('input[type=text]:not([name^=_])')[0]!.attr('name')!;
    seen.push(name);
    page.fill({ [name]: 'changed' });
    page = await pageOf(await page.press());
  }
  expect(seen.toSorted()).toEqual(keys);
  expect(Object.values((await response(edit).get()).body.answers)).toEqual(keys.map(() => 'changed'));
});

test('a response whose condition a new version has dropped can still be edited', async () => {
  const yaml = (arms: string) =>
    `editable: true\nfields: [{ key: arm, type: assign, options: [${arms}] }, ${text('name')}]`;
  const form = await publish(yaml('a, b'));
  const { edit } = (await form.submit({ name: 'Ada' })).body;
  await publish(yaml('c, d'), form.handle);
  expect((await form.view(`_edit=${edit}`)).errors()).toEqual([]);
  const { status, body } = await response(edit).put({ name: 'Eve' });
  expect([status, body.answers]).toEqual([200, { name: 'Eve' }]);
});

test('a submit that names only its saved answers has their condition, and spends their start', async () => {
  const form = await publish(`resume: true\nfields: [${ARMS}, ${text('name')}]`);
  const { start, answers } = (await call('POST', `${form.api}/start`)).body;
  const { resume } = (await call('POST', `${form.api}/later?start=${start}`, { name: 'A' })).body;
  const sent = await form.submit({ name: 'Ada' }, {}, `?_resume=${resume}`);
  expect(sent.body.assigned).toEqual(answers);
  expect((await call('POST', `${form.api}/start?start=${start}`)).body.sent).toBe(true);
  const again = await form.submit({ name: 'Ada' }, {}, `?_resume=${resume}`);
  expect([again.status, again.body.id, again.body.assigned]).toEqual([200, sent.body.id, answers]);
});

test('the retry of a resumed submit gets its id after a version that would refuse it', async () => {
  const form = await publish(`resume: true\nfields: [${text('name')}]`);
  const { resume } = (await call('POST', `${form.api}/later`, { name: 'A' })).body;
  const submit = () => form.submit({ name: 'Ada' }, { 'Idempotency-Key': 'k' }, `?_resume=${resume}`);
  const { id } = (await submit()).body;
  await publish(`resume: true\nfields: [${text('name')}, ${text('city', ', required: true')}]`, form.handle);
  expect(await submit()).toMatchObject({ status: 200, body: { id } });
});

test('saved answers whose start has served another response are sent under the same condition', async () => {
  const form = await publish(`resume: true\nfields: [${ARMS}, ${text('name')}]`);
  const { start, answers } = (await call('POST', `${form.api}/start`)).body;
  const { resume } = (await call('POST', `${form.api}/later?start=${start}`, { name: 'A' })).body;
  await form.submit({ name: 'Eve' }, {}, `?start=${start}`);
  const { status, body } = await form.submit({ name: 'Ada' }, {}, `?_resume=${resume}`);
  expect([status, body.assigned]).toEqual([201, answers]);
});

const THREE_PAGES = `pages:
  - { key: one, fields: [${text('region')}] }
  - { key: two, fields: [${text('job')}] }
  - { key: three, fields: [${text('opinion', ', required: true')}] }`;

test('the retry of an over-quota submit gets its id, whatever has become of the quotas', async () => {
  const form = await publish(`quotas:
  - { key: north, when: region == 'north', limit: 1 }
  - { key: cooks, when: job == 'cook', limit: 1 }
${THREE_PAGES}`);
  await form.submit({ region: 'south', job: 'cook', opinion: 'x' });
  const submit = () => form.submit({ region: 'north', job: 'cook' }, { 'Idempotency-Key': 'k' });
  const { id, outcome } = (await submit()).body;
  expect(outcome).toBe('over_quota');
  await form.submit({ region: 'north', job: 'vet', opinion: 'x' });
  expect(await submit()).toMatchObject({ status: 200, body: { id, outcome } });
  await publish(THREE_PAGES, form.handle);
  expect(await submit()).toMatchObject({ status: 200, body: { id, outcome } });
});

test('other answers under a start that was screened out get the first ending, as multipart too', async () => {
  const form = await publish(`screenOut: [{ when: job == 'cook', text: Not for you }]\n${THREE_PAGES}`);
  const { start } = (await call('POST', `${form.api}/start`)).body;
  const { id } = (await form.submit({ job: 'cook' }, {}, `?start=${start}`)).body;
  const body = new FormData();
  body.set('opinion', 'x');
  const again = await send(`${form.api}/page?start=${start}`, { method: 'POST', body });
  expect(await again.json()).toMatchObject({ id, outcome: 'screened' });
});

test('a “start” in the query that no server gave does not make one response of two', async () => {
  const form = await publish(`fields: [${text('name')}]`);
  for (const name of ['Ada', 'Ada', 'Eve'])
    expect((await form.submit({ name }, {}, '?start=2030-03-27')).status).toBe(201);
});

test('a retry after an edit under a new version, and after a cancellation, tells how the response stands and changes nothing', async () => {
  const form = await publish(`editable: true\nfields: [${ARMS}, ${text('name')}]`);
  const submit = () => form.submit({ name: 'Ada' }, { 'Idempotency-Key': 'k' });
  const { id, edit, assigned } = (await submit()).body;
  await publish(
    `editable: true\nfields: [${ARMS}, ${text('name')}, ${text('city', ', required: true')}]`,
    form.handle,
  );
  await response(edit).put({ name: 'Eve', city: 'Ely' });
  expect(await submit()).toMatchObject({ status: 200, body: { id, edit, assigned, outcome: 'complete' } });
  await response(edit).cancel();
  expect(await submit()).toMatchObject({ status: 200, body: { id, outcome: 'cancelled' } });
  expect((await services.store.getSubmission(id))!.answers).toEqual({
    ...assigned,
    name: 'Eve',
    city: 'Ely',
  });
});

test('other answers under the Idempotency-Key of a screened response learn nothing of it', async () => {
  const form = await publish(`screenOut: [{ when: job == 'cook', text: 'Sorry, {{ name }}' }]
fields: [${ARMS}, ${text('name')}, ${text('job')}]`);
  const submit = (answers: object) => form.submit(answers, { 'Idempotency-Key': '1' });
  const { id } = (await submit({ name: 'Ada', job: 'cook' })).body;
  expect((await submit({ name: 'Eve', job: 'vet' })).status).toBe(422);
  expect(await submit({ name: 'Ada', job: 'cook' })).toMatchObject({ status: 200, body: { id } });
});

test('the answers of a shuffled group in a repeat are stored in the author’s order, so saving them again changes nothing', async () => {
  const keys = ['a', 'b', 'c', 'd', 'e', 'f'];
  const group = `{ type: group, shuffle: true, fields: [${keys.map((key) => text(key)).join()}] }`;
  const form = await publish(
    `editable: true\nfields: [{ key: rows, type: repeat, label: Rows, fields: [${group}] }]`,
  );
  const answers = { rows: [Object.fromEntries(keys.map((key) => [key, key]))] };
  for (const query of ['', '?seed=0000abcd-']) {
    const { id, edit } = (await form.submit(answers, {}, query)).body;
    await response(edit).put(answers);
    const stored = (await services.store.getSubmission(id))!;
    expect([JSON.stringify(stored.answers), stored.updatedAt]).toEqual([JSON.stringify(answers), undefined]);
  }
});

const EVERYTHING = `editable: true
resume: true
partials: true
funnel: true
limit: 1
waitlist: true
pages:
  - { key: one, fields: [${ARMS}, ${text('name', ', unique: true')}] }
  - { key: two, fields: [${text('city')}] }`;

/** Takes a start, turns a page and saves for later. */
async function halfway({ api }: { api: string }, name: string) {
  const { start } = (await call('POST', `${api}/start`)).body;
  await call('POST', `${api}/turn?start=${start}&page=two`, { name });
  const { resume } = (await call('POST', `${api}/later?start=${start}`, { name })).body;
  return { start, query: `?_resume=${resume}` };
}

test('a move carries the links, the starts and the waiting list', async () => {
  const form = await publish(EVERYTHING);
  const first = (await form.submit({ name: 'Ada' })).body;
  const second = (await form.submit({ name: 'Eve' })).body;
  const { start, query } = await halfway(form, 'Kim');
  await services.store.funnel.flush();
  await publish(`workspace: events\n${EVERYTHING}`, form.handle);
  const source = (await formsWithHandle(services.store.db, form.handle)).find(
    ({ id }) => id === form.formId,
  )!;
  await Array.fromAsync(moveForm(services.store.db, source, 'events'));

  expect((await form.submit({ name: 'ada' })).body.errors).toMatchObject([{ code: 'unique' }]);
  expect((await form.submit({ name: 'Kim' }, {}, query)).body).toMatchObject({
    outcome: 'waiting',
    position: 2,
  });
  expect((await call('POST', `${form.api}/start?start=${start}`)).body.sent).toBe(true);
  await response(first.edit).cancel();
  expect((await response(second.edit).get()).body.outcome).toBe('complete');
});

test('retention leaves nothing of a response that was saved, sent and edited, nor of a partial', async () => {
  const form = await publish(EVERYTHING);
  const { query } = await halfway(form, 'Quillon');
  const { id, edit } = (await form.submit({ name: 'Quillon' }, {}, query)).body;
  await response(edit).put({ name: 'Zephyrine' });
  await halfway(form, 'Ysolde');
  const traces = async () => new Set((await dump()).match(new RegExp(`${id}|Quillon|Zephyrine|Ysolde`, 'g')));
  expect((await traces()).size).toBe(4);
  await deleteExpired(services, new Date(Date.now() + 1000));
  expect(await traces()).toEqual(new Set());
  expect((await response(edit).get()).status).toBe(404);
});
